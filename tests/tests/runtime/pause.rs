//! Pause and time scales.

use crate::game::*;

#[test]
fn a_pause_loses_no_time_and_no_part_of_a_period() {
    let mut game = Game::default();
    let id = game.add_passive(0, Burn(5).with_duration(ticks(96)).with_period(ticks(32))).started();
    game.run_to(40);
    game.edit(id).pause();
    for tick in [40, 100, 240] {
        game.run_to(tick);
        assert_eq!((game.read(id).remaining_ticks(), game.read(id).is_paused()), (Some(56), true));
    }
    game.edit(id).resume();
    assert_eq!((game.run_out(id), &game.pulses[..]), (296, &[32, 264, 296][..]));
}

#[test]
fn pausing_and_resuming_in_the_middle_of_a_tick_keeps_updates_paired() {
    let mut game = Game::default();
    let id = game.add_passive(0, Busy(named("a")).with_duration(ticks(2))).started();
    game.tick_effects(|game| game.edit(id).pause());
    assert_eq!(game.story(), "a update, a late");
    game.run_to(5);
    game.tick_effects(|game| game.edit(id).resume());
    assert_eq!(game.story(), "");
    game.tick_effects(|game| game.edit(id).pause());
    assert_eq!(game.story(), "a update, a late, a end Expired");
}

#[test]
fn a_paused_effect_ignores_turns_but_keeps_its_tags_hooks_and_modifiers() {
    let mut game = Game::default();
    game.add_passive(0, life("a").with_tag::<Frozen>().with_duration(turns(1)));
    game.add_passive(0, Haste(10.0));
    game.add_passive(0, Marker.with_others_scaled(0.0));
    game.end_effect_turn(0);
    game.hit(0);
    assert_eq!((game.effects.on(0).is_frozen(), game.speed(0)), (true, 110.0));
    assert_eq!(game.story(), "a start, a hit");
}

#[test]
fn no_time_scale_gains_or_loses_a_pulse() {
    let scales = [(0.1, 960), (1.0 / 3.0, 288), (0.75, 128), (1.5, 64), (7.0, 14), (100.0, 1)];
    let awkward = [(1.0 / 17.0, 1632), (96.0 / 115.0, 115), (f64::from(1.2_f32), 80)];
    for (scale, end) in scales.into_iter().chain(awkward) {
        let mut game = Game::default();
        let burn = Burn(1).with_duration(3.0).with_period(0.1).with_time_scale(scale);
        let id = game.add_passive(0, burn).started();
        assert_eq!((game.run_out(id), game.damage[0]), (end, 30), "at {scale}");
    }
}

#[test]
fn remainders_are_kept_across_changes_of_scale() {
    let mut game = Game::default();
    let id = game.add_passive(0, Burn(1).with_period(ticks(2)).with_duration(ticks(20))).started();
    for scale in [0.3, 0.0, 1.6, 0.1].into_iter().cycle().take(40) {
        game.edit(id).set_time_scale(scale);
        game.tick_effects(|_| {});
    }
    assert_eq!(game.pulses, (1..=10).map(|pulse| 4 * pulse).collect::<Vec<_>>());
    assert!(!game.is_live(id));
}

#[test]
fn dt_follows_the_time_scale() {
    let mut game = Game::default();
    let report = |cx: &mut Cx<Game>| cx.world.note(cx.dt * 32.0);
    game.add_passive(
        0,
        Busy(named("a").on("update", report).on("late", report)).with_time_scale(0.5),
    );
    game.run_to(1);
    assert_eq!(game.story(), "a update, 0.5, a late, 0.5");
}

#[test]
fn scales_multiply_and_reach_only_their_tag_for_as_long_as_they_last() {
    let mut game = Game::default();
    let debuff = game.add_passive(0, Marker.with_tag::<Debuff>().with_time_scale(0.5)).started();
    game.add_passive(0, Marker.with_tag_scaled::<Debuff>(3.0).with_duration(ticks(8)));
    game.add_passive(0, Marker.with_others_scaled(2.0).with_duration(ticks(2)));
    let other = game.add_passive(0, Marker).started();
    let scales = [0, 2, 6].map(|tick| {
        game.run_to(tick);
        [debuff, other].map(|id| game.read(id).time_scale())
    });
    assert_eq!(scales, [[3.0, 2.0], [1.5, 1.0], [0.5, 1.0]]);
}

#[test]
fn two_hit_stops_do_not_hold_each_other() {
    let mut game = Game::default();
    let dash = game.set_active(0, Marker.with_duration(ticks(10))).started();
    for length in [3, 5] {
        game.add_passive(0, Marker.with_others_scaled(0.0).with_duration(ticks(length)));
    }
    assert_eq!(game.run_out(dash), 15);
}
