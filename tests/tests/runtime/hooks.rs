//! Hooks and modifiers.

use crate::game::*;

#[derive(EffectEvent)]
struct Struck {
    by: usize,
    reflected: bool,
}

fn strike(game: &mut Game, by: usize, target: usize, damage: u32, reflected: bool) {
    game.damage[target] += damage;
    game.run_hooks(target, &mut Struck { by, reflected });
}

#[derive(Clone)]
struct Thorns {
    marks: bool,
}

#[effect(passive)]
impl Thorns {
    #[hook]
    fn reflect(&self, cx: &mut Cx<Game>, hit: &Struck) {
        if !hit.reflected {
            strike(cx.world, cx.entity, hit.by, 3, self.marks);
        }
    }
}

#[test]
fn two_thorns_settle_whether_or_not_the_game_marks_reflections() {
    for (marks, health) in [(true, [97, 90]), (false, [97, 87])] {
        let mut game = Game::default();
        game.add_passive(0, Thorns { marks });
        game.add_passive(1, Thorns { marks });
        strike(&mut game, 0, 1, 10, false);
        assert_eq!([100 - game.damage[0], 100 - game.damage[1]], health);
    }
}

#[derive(Clone)]
struct Rush(f32);

#[effect(passive, world = Game)]
impl Rush {
    #[modifier]
    fn speed(&self, speed: &mut Speed) {
        speed.0.strongest_percent("rush", self.0);
    }
}

#[test]
fn the_weaker_haste_takes_over_when_the_stronger_ends() {
    for order in [[(40.0, 64), (20.0, 320)], [(20.0, 320), (40.0, 64)]] {
        let mut game = Game::default();
        for (percent, length) in order {
            game.add_passive(0, Rush(percent).with_duration(ticks(length)));
        }
        let speeds = [0, 63, 64, 319, 320].map(|tick| (game.run_to(tick), game.speed(0)).1);
        assert_eq!(speeds, [140.0, 140.0, 120.0, 120.0, 100.0]);
    }
}

#[derive(Default, Stat)]
struct Word(String);

/// Is cancelled by a full stop.
impl EffectEvent for Word {
    fn is_cancelled(&self) -> bool {
        self.0.ends_with('.')
    }
}

#[derive(Clone)]
struct Letters(char, char);

#[effect(passive)]
impl Letters {
    #[hook(priority = 1)]
    fn late_hook(&self, _: &Cx<Game>, word: &mut Word) {
        word.0.push(self.1);
    }

    #[hook(priority = -1)]
    fn early_hook(&self, _: &Cx<Game>, word: &mut Word) {
        word.0.push(self.0);
    }

    #[modifier(priority = 1)]
    fn late_modifier(&self, word: &mut Word) {
        word.0.push(self.1);
    }

    #[modifier]
    fn early_modifier(&self, word: &mut Word) {
        word.0.push(self.0);
    }
}

#[test]
fn hooks_and_modifiers_run_by_priority_and_then_in_attach_order() {
    for count in [2, 26] {
        let mut game = Game::default();
        let (lower, upper) = (('a'..='z').take(count), ('A'..='Z').take(count));
        lower.clone().zip(upper.clone()).for_each(|(a, b)| _ = game.add_passive(0, Letters(a, b)));
        let (mut word, expected) = (Word::default(), lower.chain(upper).collect::<String>());
        game.run_hooks(0, &mut word);
        assert_eq!(word.0, expected);
        assert_eq!(game.effects.on(0).modify(Word::default()).0, expected);
    }
}

#[test]
fn a_cancelled_event_skips_later_hooks() {
    let mut game = Game::default();
    game.add_passive(0, Letters('a', '.'));
    game.add_passive(0, Letters('b', 'B'));
    let mut word = Word::default();
    game.run_hooks(0, &mut word);
    assert_eq!(word.0, "ab.");
}

#[test]
fn an_event_reaches_those_that_were_present_when_it_began_and_still_are() {
    let mut game = Game::default();
    let swap = |cx: &mut Cx<Game>| {
        cx.world.remove_effect::<Buff>(0);
        cx.world.add_passive(0, life("new"));
    };
    game.add_passive(0, Life(named("a").on("hit", swap)));
    game.add_passive(0, life("b").with_tag::<Buff>());
    game.add_passive(0, life("c"));
    game.story();
    game.hit(0);
    assert_eq!(game.story(), "a hit, b end Removed, new start, c hit");
}

#[test]
fn hooks_are_live_from_the_return_of_start_until_the_end() {
    let mut game = Game::default();
    let hit = |cx: &mut Cx<Game>| cx.world.hit(0);
    game.add_passive(0, Life(named("a").on("start", hit).on("end", hit)));
    game.hit(0);
    game.remove_all_effects(0);
    assert_eq!(game.story(), "a start, a hit, a end Removed");
}

#[test]
fn a_hook_does_not_run_inside_itself_even_for_another_instance() {
    let mut game = Game::default();
    game.add_passive(0, Life(named("a").on("hit", |cx| (cx.world.hit(0), cx.world.hit(1)))));
    game.add_passive(0, life("b"));
    game.add_passive(1, life("other"));
    game.story();
    game.hit(0);
    assert_eq!(game.story(), "a hit, other hit, b hit");
}
