//! The events that the table raises, and its log.

use crate::game::*;

fn watched() -> Game {
    let mut game = Game::default();
    game.add_passive(0, Watch(named("holder")));
    game.add_passive(1, Watch(named("source")));
    game.story();
    game
}

#[test]
fn an_application_raises_its_events_in_order() {
    let mut game = watched();
    game.add_passive(0, life("a").with_source(1).with_stacks(2));
    let offer = "source inflicting, holder receiving, source inflicted";
    assert_eq!(game.story(), format!("{offer}, a start, holder counted 0>2"));
    game.add_passive(0, Beat(named("b")).with_stacking(ADD));
    game.story();
    game.add_passive(0, Beat(named("c")).with_source(1));
    assert_eq!(game.story(), format!("{offer}, b reapply, holder counted 1>2"));
}

#[test]
fn a_refused_application_raises_nothing_and_an_idle_one_only_its_offer() {
    let mut game = watched();
    game.add_passive(0, Marker.with_immunity::<Debuff>().with_stacking(REFRESH));
    game.story();
    game.add_passive(0, life("a").with_tag::<Debuff>().with_source(1));
    assert_eq!(game.story(), "");
    game.add_passive(0, Marker.with_source(1));
    assert_eq!(game.story(), "source inflicting, holder receiving");
}

#[test]
fn every_change_of_a_count_is_raised() {
    let mut game = watched();
    let id = game.add_passive(0, Marker.with_decay(ticks(1))).started();
    game.story();
    game.edit(id).set_stacks(2);
    game.edit(id).set_stacks(2);
    game.run_to(2);
    assert_eq!(game.story(), "holder counted 1>2, holder counted 2>1, holder counted 1>0 Expired");
}

#[test]
fn a_first_listener_hears_of_its_own_start_and_of_the_start_that_attached_it() {
    let mut game = Game::default();
    let summon = |cx: &mut Cx<Game>| cx.world.add_passive(0, Watch(named("w")));
    game.add_passive(0, Life(named("a").on("start", summon)).with_stacks(3));
    game.add_passive(1, Watch(named("alone")));
    assert_eq!(game.story(), "a start, w counted 0>1, w counted 0>3, alone counted 0>1");
}

#[derive(Clone)]
struct Meddle(fn(&mut Inflicting), fn(&mut Receiving));

#[effect(passive)]
impl Meddle {
    #[hook(priority = -1)]
    fn inflicting(&self, cx: &Cx<Game>, event: &mut Inflicting) {
        if event.is::<Debuff>() {
            assert_eq!((event.source(cx), event.target(cx)), (Some(1), 0));
            self.0(event);
        }
    }

    #[hook(priority = -1)]
    fn receiving(&self, cx: &Cx<Game>, event: &mut Receiving) {
        if event.is::<Debuff>() {
            assert_eq!((event.source(cx), event.target(cx)), (Some(1), 0));
            self.1(event);
        }
    }
}

fn apply_through(meddle: Meddle) -> (Game, Attached) {
    let mut game = watched();
    game.add_passive(0, meddle.clone());
    game.add_passive(1, meddle);
    game.story();
    let outcome =
        game.add_passive(0, Marker.with_tag::<Debuff>().with_source(1).with_duration(1.0));
    (game, outcome)
}

#[test]
fn hooks_on_both_sides_change_the_stacks_and_the_duration() {
    let (game, outcome) = apply_through(Meddle(
        |it| (it.stacks, it.duration) = (it.stacks + 2, it.duration * 2.0),
        |it| (it.stacks, it.duration) = (it.stacks * 2, it.duration * 0.25),
    ));
    let it = game.read(outcome.started());
    assert_eq!((it.stacks(), it.remaining()), (6, ticks(16)));

    let (mut game, outcome) = apply_through(Meddle(|_| {}, |it| it.duration = turns(1).into()));
    game.end_effect_turn(0);
    assert!(!game.is_live(outcome.started()));
}

#[test]
fn a_hook_cancels_by_saying_so_or_by_leaving_nothing() {
    for (meddle, heard) in [
        (Meddle(Inflicting::cancel, |_| {}), ""),
        (Meddle(|it| it.stacks = 0, |it| it.stacks = 1), ""),
        (Meddle(|it| it.duration = ticks(0), |it| it.duration = ticks(1)), ""),
        (Meddle(|_| {}, Receiving::cancel), "source inflicting"),
        (Meddle(|_| {}, |it| it.stacks = 0), "source inflicting"),
        (Meddle(|_| {}, |it| it.duration = secs(-1)), "source inflicting"),
    ] {
        let (mut game, outcome) = apply_through(meddle);
        assert_eq!((outcome, &*game.story()), (Attached::Refused(Refusal::Cancelled), heard));
    }
}

#[test]
fn an_application_is_checked_again_after_its_hooks() {
    let mut game = Game::default();
    let die = |cx: &mut Cx<Game>| cx.world.despawn_with_effects(0, |_| {});
    game.add_passive(0, Watch(named("w").on("receiving", die)));
    assert_eq!(game.add_passive(0, Marker), Attached::Refused(Refusal::Despawning));
}

#[test]
fn the_log_tells_what_happened_and_when() {
    let mut game = Game::default();
    game.add_passive(3, Marker);
    assert_eq!(game.effects.drain_events().count(), 0);
    game.effects.record_events(true);
    let burn = Burn(1).with_period(ticks(2)).with_duration(ticks(2)).with_stacking(ADD);
    game.add_passive(0, burn.clone().with_source(1));
    game.run_to(1);
    game.add_passive(0, burn.clone().with_source(2));
    game.add_passive(0, burn.with_stacks(0));
    game.run_to(3);
    let line = |it: LogEntry<usize>| {
        assert!(it.entity == 0 && it.is::<Burn>());
        format!("{} {} {:?} {:?}", it.tick, it.label().unwrap_or_default(), it.source, it.what)
    };
    assert_eq!(
        game.effects.drain_events().map(line).collect::<Vec<_>>(),
        [
            "0 Burn_2 Some(1) Started",
            "0 Burn_2 Some(1) StacksChanged { from: 0, to: 1 }",
            "1 Burn_2 Some(2) Merged",
            "1 Burn_2 Some(2) StacksChanged { from: 1, to: 2 }",
            "1  Some(0) Refused(ZeroStacks)",
            "2 Burn_2 Some(2) Pulsed",
            "3 Burn_2 Some(2) StacksChanged { from: 2, to: 0 }",
            "3 Burn_2 Some(2) Ended(Expired)",
        ]
    );
    assert_eq!(game.effects.drain_events().count(), 0);
}

#[test]
fn the_log_is_no_part_of_a_clone() {
    let mut game = Game::default();
    game.effects.record_events(true);
    game.add_passive(0, Marker);
    let mut copy = game.clone();
    copy.add_passive(0, Marker);
    assert_eq!(copy.effects.drain_events().count(), 0);
    game.effects.clone_from(&copy.effects);
    assert_eq!(game.effects.drain_events().count(), 2);
    game.add_passive(0, Marker);
    game.effects.record_events(false);
    assert_eq!(game.effects.drain_events().count(), 0);
}

#[test]
fn a_count_that_start_or_reapply_changes_is_raised_after_the_applications_own() {
    let counts = |game: &mut Game| {
        let notes = std::mem::take(&mut game.notes);
        notes
            .iter()
            .filter_map(|it| it.strip_prefix("holder counted "))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut game = watched();
    game.add_passive(0, Life(named("a").on("start", |cx| cx.set_stacks(3))));
    assert_eq!(counts(&mut game), "0>1 1>3");

    let spend = Beat(named("b").on("reapply", |cx| cx.set_stacks(1))).with_stacking(ADD);
    game.add_passive(0, spend.clone());
    game.add_passive(0, spend);
    assert_eq!(counts(&mut game), "0>1 1>2 2>1");

    let again = |cx: &mut Cx<Game>| {
        cx.world.add_passive(0, life("c").with_template("c"));
        cx.remove();
    };
    game.add_passive(0, Life(named("c").on("start", again)).with_template("c").with_stacking(ADD));
    assert_eq!(counts(&mut game), "0>1 1>2 2>0 Removed");
}

#[test]
fn a_source_can_be_passed_on_even_once_it_is_gone() {
    let mut game = Game::default();
    let spread = |cx: &mut Cx<Game>| cx.world.add_passive(2, Marker.with_source(cx.source()));
    for _ in 0..2 {
        game.add_passive(0, Life(named("a").on("end", spread)).with_source(1));
    }
    game.remove_effect::<Life>(0);
    assert_eq!(game.effects.on(2).first::<Marker>().unwrap().source(), Some(1));
    game.despawn_with_effects(1, |_| {});
    game.remove_effect::<Life>(0);
    assert!(game.effects.on(2).iter().map(|it| it.source()).eq([None, None]));
}
