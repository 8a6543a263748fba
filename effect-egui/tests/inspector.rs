//! The inspector, driven as a user would drive it.

use effect_core::prelude::*;
use effect_egui::{Bookmark, Chip, Inspector};
use egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

#[derive(Clone, Default)]
struct Game {
    effects: Effects<Game>,
}

impl EffectWorld for Game {
    type Entity = usize;
    type Canvas = ();
    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }
    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }
}

const HERO: usize = 0;
const OGRE: usize = 1;

#[tag]
struct Control;

#[tag]
struct Toxic;

#[derive(Clone)]
struct Stun;

#[effect(active, world = Game, duration = 2.0, freeze, tags(Control))]
impl Stun {}

#[derive(Clone, Debug)]
struct Poison {
    dealt: u32,
    steps: Vec<(u8, Option<&'static str>)>,
}

#[effect(passive, duration = 4.0, period = 1.0, tags(Toxic),
    stacking = Stacking::merge(StackRule::Add, TimerRule::Refresh).max(5))]
impl Poison {
    fn periodic(&mut self, _: &Cx<Game>) {
        self.dealt += self.steps.len() as u32;
    }
}

fn poison() -> Poison {
    Poison { dealt: 0, steps: vec![(1, None), (2, Some("a: b"))] }
}

#[derive(Clone, Debug)]
struct Ward;

#[effect(passive, world = Game)]
impl Ward {}

struct Window(Harness<'static, (Game, Inspector<Game>)>);

impl Window {
    fn new() -> Self {
        Self::with(|inspector| inspector)
    }

    fn with(set_up: fn(Inspector<Game>) -> Inspector<Game>) -> Self {
        let mut game = Game::default();
        let inspector = Inspector::new(&mut game.effects)
            .with_names(|_, entity| ["Hero", "Ogre"].get(entity).map(|&name| name.to_owned()));
        let frame = |ui: &mut egui::Ui, (game, inspector): &mut (Game, Inspector<Game>)| {
            inspector.record(&mut game.effects);
            inspector.show(ui, game);
        };
        Window(Harness::new_ui_state(frame, (game, set_up(inspector))))
    }

    fn game(&mut self) -> &mut Game {
        &mut self.0.state_mut().0
    }

    fn tick(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.game().tick_effects(|_| {}));
    }

    fn snapshot(&mut self) -> (Game, Bookmark) {
        let (game, inspector) = self.0.state_mut();
        (game.clone(), inspector.record(&mut game.effects))
    }

    fn restore(&mut self, snapshot: &(Game, Bookmark)) {
        let (game, inspector) = self.0.state_mut();
        *game = snapshot.0.clone();
        inspector.seek(&mut game.effects, snapshot.1);
    }

    fn click(&mut self, label: &str) {
        self.0.run();
        self.0.get_by_label(label).click();
    }

    #[track_caller]
    fn shows(&mut self, labels: &[&str]) {
        self.0.run();
        for label in labels {
            assert!(self.0.query_all_by_label(label).count() > 0, "no {label:?} in {:#?}", self.0);
        }
    }

    #[track_caller]
    fn hides(&mut self, text: &str) {
        self.0.run();
        assert_eq!(self.0.query_all_by_label_contains(text).count(), 0, "{text:?} is shown");
    }
}

#[test]
fn an_effect_shows_its_stacks_timer_source_and_live_fields() {
    let mut window = Window::new();
    window.shows(&["No effects"]);
    window.game().add_passive(HERO, poison().with_stacks(3).with_source(OGRE));
    window.tick(48);
    window.shows(&["Hero", "Poison ×3, 2.5 s", "from Ogre"]);
    window.hides("dealt");
    window.click("Details of Poison #1");
    window.shows(&["dealt", "2", "steps", r#"[(1, None), (2, Some("a: b"))]"#]);
    window.shows(&["Toxic", "merge (Add, Refresh), up to 5", "48 ticks", "80 ticks"]);
    window.tick(16);
    window.game().despawn_with_effects(OGRE, |_| {});
    window.shows(&["4", "source gone"]);
}

#[test]
fn a_class_without_debug_says_how_to_see_its_fields() {
    let mut window = Window::new();
    window.game().set_active(9, Stun.with_duration(turns(2)));
    window.click("Stun, 2 turns");
    window.shows(&["9", "derive Debug to see them"]);
}

#[test]
fn a_class_with_only_serde_shows_its_fields_too() {
    #[derive(Clone, serde::Serialize)]
    struct Shield {
        absorbs: [u16; 2],
    }

    #[effect(passive, world = Game)]
    impl Shield {}

    let mut window = Window::new();
    window.game().add_passive(HERO, Shield { absorbs: [30, 5] });
    window.click("Shield");
    window.shows(&["absorbs", "(30, 5)"]);
}

#[test]
fn a_colon_in_a_string_does_not_name_a_field() {
    #[derive(Clone, Debug)]
    struct Note(#[expect(dead_code, reason = "it is read through `Debug`")] &'static str);

    #[effect(passive, world = Game)]
    impl Note {}

    let mut window = Window::new();
    window.game().add_passive(HERO, Note("Warning: hot"));
    window.click("Note");
    window.shows(&[r#""Warning: hot""#]);
}

#[test]
fn a_huge_field_is_cut_short() {
    let mut window = Window::new();
    window.game().add_passive(HERO, Poison { dealt: 7, steps: vec![(1, Some("é")); 1_000_000] });
    window.click("Details of Poison #1");
    window.shows(&["7"]);
    assert!(window.0.get_by_label_contains("[(1, ").value().unwrap().len() < 20_000);
}

#[test]
fn a_lock_names_all_who_hold_it_until_they_end() {
    let mut window = Window::new();
    window.game().set_active(HERO, Stun);
    window.game().add_passive(HERO, Ward.with_tag::<Frozen>().with_tag::<MovementInputsDisabled>());
    window.shows(&["Frozen by Stun #1 and Ward #2", "Movement inputs disabled by Ward #2"]);
    window.tick(64);
    window.shows(&["Frozen by Ward #2"]);
}

#[test]
fn a_refusal_says_why_even_on_an_entity_with_no_effects() {
    let mut window = Window::new();
    window.game().add_passive(HERO, Ward.with_immunity::<Toxic>());
    window.tick(3);
    window.game().add_passive(HERO, poison().with_source(OGRE));
    window.game().add_passive(OGRE, Ward.with_duration(-1.0));
    window.shows(&[
        "Tick 3: Poison from Ogre was refused: the holder is immune to Toxic",
        "Tick 3: Ward was refused: its duration is not positive",
    ]);
    window.tick(321);
    window.hides("refused");
    window.click("Events");
    window.click("Only refusals");
    window.shows(&["3   Ogre: Ward was refused: its duration is not positive"]);
    window.hides("started");
}

#[test]
fn priority_shows_on_the_holder_and_in_the_refusal() {
    let mut window = Window::new();
    window.game().set_active(HERO, Stun.with_priority(5));
    window.game().set_active(HERO, Stun);
    window.shows(&["active, priority 5", "Tick 0: Stun was refused: Stun #1 has priority 5"]);
}

#[test]
fn links_show_from_both_ends() {
    let mut window = Window::new();
    let parent = window.game().add_passive(OGRE, Ward).id().unwrap();
    window.game().add_passive(HERO, poison().with_parent(parent));
    window.click("Details of Ward #1");
    window.shows(&["child of Ward #1 on Ogre", "children", "Poison #2 on Hero"]);
}

#[test]
fn a_suppressed_effect_names_what_suppresses_it_and_holds_no_lock() {
    let mut window = Window::new();
    window.game().set_active(HERO, Stun);
    window.game().add_passive(HERO, Ward.with_suppression::<Control>());
    window.shows(&["active · suppressed by Ward #2"]);
    window.hides("Frozen by");
}

#[test]
fn pause_and_time_scale_show_with_their_cause() {
    let mut window = Window::new();
    let paused = window.game().add_passive(OGRE, poison()).id().unwrap();
    window.game().effect_mut(paused).unwrap().pause();
    window.game().add_passive(HERO, poison());
    window.game().add_passive(HERO, Ward.with_tag_scaled::<Toxic>(1.5));
    window.click("Details of Ward #3");
    window.shows(&["paused", "1.5× speed under Ward #3", "Toxic by 1.5"]);
}

#[test]
fn diminishing_returns_foretell_the_next_application() {
    let mut window = Window::new();
    window.game().add_passive(HERO, Diminishing::of::<Control>().reset_after(1.0));
    for next in ["lasts 100%", "lasts 50%", "lasts 25%"] {
        window.shows(&[&format!("the next Control {next}")]);
        window.game().set_active(HERO, Stun);
    }
    window.tick(16 + 31);
    window.shows(&["the next Control is refused"]);
    window.tick(1);
    window.shows(&["the next Control lasts 100%"]);
}

#[test]
fn selecting_and_filtering_narrow_every_page() {
    let mut window = Window::new();
    window.game().set_active(HERO, Stun);
    window.game().add_passive(OGRE, poison());
    window.click("Hero");
    window.hides("Poison");
    window.click("Timeline");
    window.shows(&["Hero: Stun, 0 to now"]);
    window.hides("Poison");
    window.click("Only Hero  ×");
    window.0.run();
    window.0.get_by_role(Role::TextInput).focus();
    window.0.get_by_role(Role::TextInput).type_text(" TOXIC");
    window.shows(&["Ogre: Poison, 0 to now"]);
    window.hides("Stun");
}

#[test]
fn the_timeline_and_the_list_tell_each_life() {
    let mut window = Window::new();
    window.game().add_passive(OGRE, Ward);
    window.tick(10);
    window.game().set_active(HERO, Stun);
    window.game().add_passive(HERO, poison());
    window.tick(20);
    window.game().set_active(HERO, Stun);
    window.game().add_passive(HERO, poison().with_source(OGRE));
    window.tick(170);
    window.click("Timeline");
    window.shows(&["Hero: Stun, 10 to 30 and 30 to 94", "Ogre: Ward, 0 to now"]);
    window.click("5 s");
    window.shows(&["Hero: Stun, earlier to 94", "Ogre: Ward, earlier to now"]);
    window.click("Events");
    window.shows(&[
        "30   Hero: Stun #2 was displaced",
        "30   Hero: Poison #3 from Ogre was applied again",
        "30   Hero: Poison #3 went from 1 to 2 stacks",
        "158   Hero: Poison #3 expired",
    ]);
    window.hides("pulsed");
    window.click("Pulses");
    window.shows(&["42   Hero: Poison #3 pulsed"]);
}

#[test]
fn seeking_hides_the_future_until_it_returns_or_is_replaced() {
    let mut window = Window::new();
    window.click("Timeline");
    window.game().set_active(HERO, Stun);
    window.tick(10);
    let early = window.snapshot();
    // In the same tick as the snapshot, but after it.
    window.game().add_passive(OGRE, poison());
    window.tick(60);
    let late = window.snapshot();

    window.restore(&early);
    window.shows(&["Hero: Stun, 0 to now"]);
    window.hides("Poison");
    window.restore(&late);
    window.shows(&["Hero: Stun, 0 to 64", "Ogre: Poison, 10 to now"]);

    window.restore(&early);
    window.game().remove_effect::<Stun>(HERO);
    window.tick(100);
    window.shows(&["Hero: Stun, 0 to 10"]);
    window.hides("Poison");
}

#[test]
fn a_world_restored_without_a_seek_still_loses_its_future() {
    let mut window = Window::new();
    window.click("Events");
    window.game().set_active(HERO, Stun);
    window.tick(10);
    let (early, _) = window.snapshot();
    window.tick(60);
    window.shows(&["64   Hero: Stun #1 expired"]);
    *window.game() = early;
    window.hides("expired");
    window.tick(60);
    window.shows(&["0   Hero: Stun #1 started", "64   Hero: Stun #1 expired"]);
}

#[test]
fn the_log_keeps_its_latest_events_and_old_bookmarks_stay_safe() {
    let mut window = Window::with(|inspector| inspector.with_capacity(4));
    window.click("Timeline");
    let start = window.snapshot();
    for entity in 0..50 {
        window.tick(1);
        window.game().add_passive(entity, Ward);
    }
    window.0.run();
    let kept: Vec<_> = window.0.state().1.events().map(|entry| entry.tick).collect();
    assert_eq!(kept, [49, 49, 50, 50]);
    window.restore(&start);
    window.shows(&["Nothing in this time"]);
    window.game().set_active(HERO, Stun);
    window.shows(&["Hero: Stun, 0 to now"]);
}

#[test]
fn a_chip_can_hide_its_timer() {
    let mut game = Game::default();
    game.add_passive(HERO, poison().with_stacks(2));
    let chip = || Chip::new(game.effects.iter().next().unwrap());
    let hud = Harness::new_ui(|ui| _ = (ui.add(chip()), ui.add(chip().with_timer(false))));
    assert!(hud.query_by_label("Poison ×2, 4.0 s").is_some());
    assert!(hud.query_by_label("Poison ×2").is_some());
}

#[test]
fn a_crowd_is_counted_past_the_first_hundred() {
    let mut window = Window::new();
    (2..5002).for_each(|entity| _ = window.game().add_passive(entity, Ward));
    window.shows(&["2", "101", "4900 more entities; filter or select to see them"]);
}
