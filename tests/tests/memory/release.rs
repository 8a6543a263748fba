//! Memory follows the live instances, whether or not the game ticks.

use crate::*;

const MANY: u64 = 20_000;

/// A table keeps room for about a thousand instances, however few it has.
const FLOOR: i64 = 250_000;

#[track_caller]
fn assert_little_is_left(play: impl FnOnce(&mut Game)) {
    let mut game = Game::default();
    let left = allocation_counter::measure(|| play(&mut game)).bytes_current;
    assert!(left < FLOOR, "{left} bytes are left for {} instances", game.effects.len());
}

fn poison(at: u64) -> impl Configure<Effect = Poison, Source = effect_core::FromEntity<u64>> {
    Poison(1).with_duration(ticks(2)).with_period(ticks(300)).with_source(at + 1)
}

#[test]
fn after_mass_expiry() {
    assert_little_is_left(|game| {
        (0..MANY).for_each(|at| _ = game.add_passive(at, poison(at)));
        (0..2).for_each(|_| game.tick_effects(|_| {}));
    });
}

#[test]
fn after_removing_one_at_a_time_with_no_tick() {
    for stride in [1, 1 << 32, 0x9e37_79b9_7f4a] {
        assert_little_is_left(|game| {
            (0..MANY).for_each(|at| _ = game.add_passive(at * stride, poison(at)));
            (1..MANY).for_each(|at| game.remove_all_effects(at * stride));
        });
    }
}

#[test]
fn after_emptying_one_holder_in_one_call() {
    let calls: [fn(&mut Game); 3] = [
        |game| game.remove_all_effects(0),
        |game| _ = game.remove_matching_effects::<Poison>(0),
        |game| game.despawn_with_effects(0, |_| {}),
    ];
    for empty in calls {
        assert_little_is_left(|game| {
            (0..MANY).for_each(|_| _ = game.add_passive(0, Poison(1)));
            empty(game);
        });
    }
}

#[test]
fn after_an_aura_loses_everyone_or_ends() {
    for ends in [false, true] {
        assert_little_is_left(|game| {
            let aura = game.add_passive(0, Marker).id().unwrap();
            game.update_aura(aura, 1..MANY, Marker);
            match ends {
                true => game.remove_all_effects(0),
                false => game.update_aura(aura, [], Marker),
            }
        });
    }
}

#[test]
fn after_despawning_many_that_held_nothing() {
    assert_little_is_left(|game| {
        game.despawn_with_effects(0, |game| {
            (1..MANY).for_each(|entity| game.despawn_with_effects(entity, |_| {}));
        });
    });
}

#[test]
fn after_many_refreshes_with_no_tick() {
    assert_little_is_left(|game| {
        let id = game.add_passive(0, Poison(1).with_stacking(ADD)).id().unwrap();
        for at in 0..5 * MANY {
            game.add_passive(0, Poison(1).with_duration(ticks(1 + at as u32)).with_source(at));
        }
        assert_eq!(game.effects.instance(id).unwrap().stacks(), 1 + 5 * MANY as u32);
    });
}

#[test]
fn after_entities_come_and_go() {
    assert_little_is_left(|game| {
        for entity in 0..5 * MANY {
            game.add_passive(entity + 10, poison(entity));
            game.remove_all_effects(entity);
        }
    });
}

#[test]
fn a_clone_is_as_small_as_what_is_left() {
    let mut game = Game::default();
    (0..MANY).for_each(|at| _ = game.add_passive(at, poison(at)));
    let mut small = None;
    (1..MANY).for_each(|at| game.remove_all_effects(at));
    let size = allocation_counter::measure(|| small = Some(game.effects.clone())).bytes_current;
    assert!(size < FLOOR, "{size} bytes");
    assert_eq!(small.unwrap().len(), 1);
}

#[test]
fn options_that_never_repeat_do_not_pile_up() {
    let left = |count: u32| {
        let mut game = Game::default();
        let play =
            || (0..count).for_each(|at| _ = game.set_active(0, Marker.with_priority(at as i32)));
        allocation_counter::measure(play).bytes_max
    };
    let (short, long) = (left(5_000), left(15_000));
    assert!(long < short + short / 2, "{short} bytes at most grew to {long}");
}
