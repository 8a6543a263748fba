//! Once a game has warmed up, its everyday calls allocate nothing.

use crate::*;

const UNITS: u64 = 16;

/// Runs `frame` for each unit and then ticks, until warm, and then again while counting.
#[track_caller]
fn assert_steady(mut game: Game, mut frame: impl FnMut(&mut Game, u64)) {
    let mut run = |ticks| {
        for _ in 0..ticks {
            (0..UNITS).for_each(|unit| frame(&mut game, unit));
            game.tick_effects(|_| {});
        }
    };
    run(800);
    assert_eq!(allocation_counter::measure(|| run(600)).count_total, 0);
    assert!(game.calls > 0 || !game.effects.is_empty(), "something happened");
}

fn poisoned() -> Game {
    let mut game = Game::default();
    (0..4 * UNITS).for_each(|at| _ = game.add_passive(at % UNITS, Poison(1)));
    game
}

#[test]
fn ticks_hooks_modifiers_queries_and_draws() {
    assert_steady(poisoned(), |game, unit| {
        game.run_hooks(unit, &mut Hit);
        game.draw_effects(&mut 0, 0.5);
        let on = game.effects.on(unit);
        assert_eq!(on.modify(Speed(Amount::new(101.0))).0.value(), 96.0);
        assert_eq!(on.stacks::<Poison>() as usize, on.iter().count());
    });
}

#[test]
fn attaches_expiries_and_removals() {
    assert_steady(Game::default(), |game, unit| {
        game.add_passive(unit, Poison(1).with_duration(ticks(4)));
        game.add_passive(unit, Marker);
        game.set_active(unit, Poison(1));
        game.remove_effect::<Marker>(unit);
    });
}

#[test]
fn attaches_with_options_and_sources() {
    assert_steady(Game::default(), |game, unit| {
        let source = (unit + game.effects.current_tick()) % UNITS;
        let poison = Poison(1).with_duration(0.2).with_period(0.1).with_stacks(2);
        game.add_passive(
            unit,
            poison.with_template("venom").with_tag::<Debuff>().with_source(source),
        );
        game.add_passive(
            unit,
            Marker.with_group::<Frozen>().with_decay(ticks(2)).with_time_scale(0.5),
        );
    });
}

#[test]
fn attaches_with_four_shared_options() {
    assert_steady(Game::default(), |game, unit| {
        let tagged = Marker.with_tag::<Debuff>().with_tag::<Frozen>().with_template("ice");
        game.set_active(unit, tagged.with_priority(1).with_duration(1.0).with_stacks(2));
    });
}

#[test]
fn merges_and_their_events() {
    let mut game = Game::default();
    (0..UNITS).for_each(|unit| _ = game.add_passive(unit, Tenacity::against::<Debuff>(10)));
    assert_steady(game, |game, unit| {
        let poison = Poison(1).with_stacking(ADD.max(5)).with_tag::<Debuff>().with_duration(10.0);
        game.add_passive(unit, poison.with_source(game.effects.current_tick() % UNITS));
    });
}

#[test]
fn turns_of_holders_and_sources() {
    assert_steady(Game::default(), |game, unit| {
        game.add_passive(unit, Poison(1).with_period(turns(1)).with_duration(turns(3)));
        game.add_passive(unit, Marker.with_duration(turns(2).of_source()).with_source(unit ^ 1));
        game.start_effect_turn(unit);
        game.end_effect_turn(unit);
    });
}

#[derive(Clone)]
struct Flash;

#[effect(active)]
impl Flash {
    fn update(&self, cx: &mut Cx<Game>) {
        cx.world.set_active(cx.entity, Flash);
    }

    fn end(&self, cx: &mut Cx<Game>, _: End) {
        cx.world.calls += 1;
    }
}

#[test]
fn callbacks_that_wait() {
    let mut game = Game::default();
    (0..UNITS).for_each(|unit| _ = game.set_active(unit, Flash));
    assert_steady(game, |_, _| {});
}

#[test]
fn suppression_pause_and_an_aura_that_nobody_enters_or_leaves() {
    let mut game = poisoned();
    let aura = game.add_passive(UNITS, Marker).id().unwrap();
    assert_steady(game, |game, unit| {
        game.update_aura(aura, 0..4, Marker.with_tag::<Debuff>());
        if game.effects.current_tick() % 4 == 0 {
            let stop = Marker.with_suppression::<Debuff>().with_others_scaled(0.0);
            game.add_passive(unit, stop.with_duration(ticks(2)));
        }
    });
}

#[test]
fn snapshots_into_an_older_one() {
    let mut snapshot = Effects::default();
    assert_steady(poisoned(), |game, unit| {
        game.set_active(unit, Poison(1).with_source(0));
        if unit == 0 {
            snapshot.clone_from(&game.effects);
        }
    });
}

macro_rules! many_classes {
    ($($class:ident)*) => {
        $(
            #[derive(Clone)]
            struct $class;

            #[effect(passive, world = Game, duration = ticks(1))]
            impl $class {}
        )*

        #[test]
        fn attaches_of_many_classes() {
            assert_steady(poisoned(), |game, unit| {
                $(game.add_passive(unit, $class);)*
            });
        }
    };
}

many_classes!(A B C D E F G H I J K L M N O P Q R S T);
