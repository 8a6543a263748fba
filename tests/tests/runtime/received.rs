//! The event that tells a holder of each application that took hold.

use effect_tests::manual::*;

/// Takes the stacks of each `Burn` or `Summoner` that its holder receives off the health of its source.
#[derive(Clone)]
struct Spite;

#[effect(passive)]
impl Spite {
    #[hook]
    fn repay(&self, cx: &mut Cx<Game>, status: &Received) {
        if status.is::<Burn>() || status.is::<Summoner>() {
            assert_eq!(status.target(cx), cx.entity);
            let source = status.source(cx).unwrap();
            cx.world.health[source] -= status.stacks as i32;
        }
    }
}

#[derive(Clone)]
struct Summoner;

#[effect(passive)]
impl Summoner {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.add_passive(cx.entity, Spite);
    }
}

#[test]
fn it_follows_a_start_and_a_merge_but_not_a_capped_application_or_a_set_count() {
    let mut game = Game::default();
    game.add_passive(0, Spite);
    let rule = Stacking::merge(StackRule::Add, TimerRule::Keep).max(3);
    for source in 1..=3 {
        game.add_passive(0, Burn.with_stacking(rule).with_stacks(2).with_source(source));
    }
    game.set_effect_stacks(0, Burn, 1);
    assert_eq!(game.health, [100, 98, 98, 100]);
}

#[test]
fn a_listener_that_start_attaches_hears_it() {
    let mut game = Game::default();
    game.add_passive(0, Summoner);
    game.add_passive(1, Summoner);
    game.add_passive(2, Summoner.with_source(3).with_stacks(4));
    assert_eq!(game.health, [99, 99, 100, 96]);
}
