//! Effects that cause each other without end.

use crate::game::*;
use crate::mistakes::logged;
use effect_core::{MAX_DEPTH, MAX_WORK};

#[derive(Clone)]
struct Hydra {
    heads: u32,
}

#[effect(passive)]
impl Hydra {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.damage[0] += 1;
        for _ in 0..self.heads {
            if let Attached::Refused(refusal) = cx.world.add_passive(0, self.clone()) {
                cx.world.note(format_args!("{refusal:?}"));
            }
        }
        cx.finish();
    }

    fn end(&self, cx: &mut Cx<Game>, _: End) {
        cx.world.damage[1] += 1;
    }
}

#[test]
fn attaches_are_refused_past_the_depth_limit_and_every_start_gets_its_end() {
    let mut game = Game::default();
    // The first attach of a class takes another way through the table than the second.
    for _ in 0..2 {
        let errors = logged(|| _ = game.add_passive(0, Hydra { heads: 1 }));
        assert_eq!(game.story(), "TooDeep");
        assert_eq!(errors, [format!("Hydra on entity 0 was refused: {}", Refusal::TooDeep)]);
        // An attach takes two levels: its events, and its `start`.
        assert_eq!(std::mem::take(&mut game.damage)[..2], [MAX_DEPTH as u32 / 2; 2]);
        assert!(game.effects.is_empty());
    }
}

#[test]
fn hooks_are_refused_past_the_depth_limit() {
    let mut game = Game::default();
    for entity in 0..200 {
        game.add_passive(entity, Life(named("a").on("hit", |cx| cx.world.hit(cx.entity + 1))));
    }
    game.story();
    let errors = logged(|| game.hit(0));
    assert_eq!((game.notes.len(), errors.len()), (MAX_DEPTH, 1));
}

#[test]
fn a_chain_of_removals_of_any_depth_ends_every_effect() {
    let mut game = Game::default();
    let domino = Busy(named("a").on("end", |cx| cx.world.remove_all_effects(cx.entity + 1)));
    (0..20_000).for_each(|entity| _ = game.add_passive(entity, domino.clone()));
    game.remove_all_effects(0);
    assert_eq!((game.notes.len(), game.effects.len()), (20_000, 0));
}

/// Spends all of the budget but `self.0`, as cheaply as that can be done.
#[derive(Clone)]
struct Spender(u32, fn(&mut Game));

#[derive(EffectEvent)]
struct Spend;

#[effect(passive)]
impl Spender {
    fn update(&self, cx: &mut Cx<Game>) {
        (self.0..MAX_WORK).for_each(|_| cx.world.run_hooks(cx.entity, &mut Spend));
        self.1(cx.world);
    }

    #[hook]
    fn spend(&self, _: &Cx<Game>, _: &Spend) {}
}

#[test]
fn endless_loops_stop_at_the_work_limit_and_the_next_callback_has_a_fresh_budget() {
    fn reborn(game: &mut Game) -> Attached {
        game.add_passive(
            1,
            Life(named("a").on("start", |cx| cx.finish()).on("end", |cx| reborn(cx.world))),
        )
    }
    let mut game = Game::default();
    let start_loops = |game: &mut Game| {
        let echo = game.add_passive(
            3,
            Beat(named("a").on("pulse", |cx| cx.retrigger())).with_period(turns(1)),
        );
        game.edit(echo.started()).retrigger();
        reborn(game);
        game.add_passive(1, Hydra { heads: 2 });
    };
    game.add_passive(0, Spender(300, start_loops));
    game.add_passive(
        0,
        Busy(named("next").on("update", |cx| cx.world.add_passive(0, Marker).started())),
    );
    let errors = logged(|| game.update_effects());
    assert!(errors.iter().any(|error| error.ends_with(&Refusal::TooMuchWork.to_string())));
    let count = |word| game.notes.iter().filter(|note| note.starts_with(word)).count();
    assert_eq!(count("a start"), count("a end"));
    assert!(game.effects.on(0).has::<Marker>() && game.effects.on(1).iter().count() == 0);
}

#[test]
fn a_respawn_that_always_dies_stops_at_the_work_limit() {
    fn respawn(game: &mut Game) {
        assert!(game.notes.len() < 1000, "the respawns do not stop");
        let die = |cx: &mut Cx<Game>| cx.world.despawn_with_effects(1, respawn);
        let outcome = game.add_passive(1, Life(named("a").on("start", die)));
        game.notes.extend(outcome.id().is_none().then(|| format!("{outcome:?}")));
    }
    let mut game = Game::default();
    game.add_passive(0, Spender(10, respawn));
    game.update_effects();
    assert_eq!(game.notes.last().unwrap(), "Refused(TooMuchWork)");
}

#[test]
fn an_update_needs_stack_for_only_a_few_copies_of_large_fields() {
    #[derive(Clone)]
    struct Trail([u8; 1 << 14]);

    #[effect(passive)]
    impl Trail {
        fn update(&self, cx: &mut Cx<Game>) {
            cx.world.note(self.0[9]);
        }
    }

    let mut game = Game::default();
    game.add_passive(0, Trail([7; _]));
    std::thread::scope(|scope| {
        let small = std::thread::Builder::new().stack_size(1 << 19);
        small.spawn_scoped(scope, || game.tick_effects(|_| {})).unwrap();
    });
    assert_eq!(game.story(), "7");
}
