//! Spans, the order of a tick, pulses and decay.

use crate::game::*;
use std::time::Duration;

#[test]
fn seconds_round_up_and_forgive_float_error() {
    let spans: [(u32, Span, u64); 9] = [
        (32, secs(0.02), 1),
        (32, secs(0.3), 10),
        (32, secs(1e-30), 1),
        (32, secs(1), 32),
        (32, secs(1.001), 33),
        (30, secs(0.1), 3),
        (30, secs(0.1_f32), 3),
        (60, secs(0.1_f32 + 0.2), 18),
        (32, Duration::from_millis(300).into(), 10),
    ];
    for (hz, span, expected) in spans {
        let mut game = Game::at(hz);
        let id = game.add_passive(0, Marker.with_duration(span)).started();
        assert_eq!(game.run_out(id), expected, "{span} at {hz} Hz");
    }
}

#[test]
fn spans_scale_and_print() {
    assert_eq!([ticks(5) * 0.5, ticks(30) * 0.1, secs(2) * 0.25], [ticks(3), ticks(3), secs(0.5)]);
    assert_eq!([forever() * 0.5, forever() * 0.0], [forever(), ticks(0)]);
    assert_eq!((Span::from(turns(3)) * 0.5).as_turns(), Some(2));
    assert_eq!(
        (ticks(3).as_ticks(), ticks(3).as_turns(), secs(3).as_ticks()),
        (Some(3), None, None)
    );
    let spans = [secs(0.5), ticks(1), turns(2).at_start().of_source().into(), forever()];
    assert_eq!(format!("{spans:?}"), "[0.5 s, 1 tick, 2 turns at start of source, forever]");
}

#[test]
fn a_tick_is_updates_pulses_the_step_late_updates_and_expiries() {
    let mut game = Game::default();
    game.add_passive(0, Beat(named("a")).with_duration(ticks(2)));
    game.add_passive(1, Busy(named("b")).with_duration(ticks(2)));
    game.tick_effects(|game| game.note("step"));
    assert_eq!(game.story(), "b update, a pulse, step, b late");
    game.update_effects();
    assert_eq!(game.story(), "b update, a pulse");
    game.late_update_effects();
    assert_eq!(game.story(), "b late, a end Expired, b end Expired");
    assert_eq!(game.tick_effects(|game| game.effects.current_tick()), 3);
}

#[test]
fn an_effect_attached_during_a_tick_holds_its_tags_at_once_and_counts_from_the_next() {
    fn attach(game: &mut Game) {
        game.add_passive(1, Busy(named("new")).with_duration(ticks(2)).with_tag::<Frozen>());
        assert!(game.effects.on(1).is_frozen());
    }
    for moment in ["update", "pulse", "step", "late", "end"] {
        let mut game = Game::default();
        let script = named("old").on(moment, |cx| attach(cx.world));
        match moment {
            "pulse" => game.add_passive(0, Beat(script).with_duration(ticks(1))),
            _ => game.add_passive(0, Busy(script).with_duration(ticks(1))),
        };
        game.tick_effects(|game| (moment == "step").then(|| attach(game)));
        assert!(!game.story().contains("new"), "{moment}");
        game.run_to(3);
        assert_eq!(game.story(), "new update, new late, new update, new late, new end Expired");
    }
}

macro_rules! ordered {
    ($($class:ident($($option:tt)*))*) => {$(
        #[derive(Clone)]
        struct $class;

        #[effect(passive, $($option)*)]
        impl $class {
            fn update(&self, cx: &mut Cx<Game>) {
                cx.world.note(cx.instance().label());
            }

            fn draw(&self, cx: &mut DrawCx<Game>) {
                assert_eq!((cx.alpha, cx.entity), (0.25, cx.instance().entity()));
                cx.canvas.push(cx.instance().label());
            }
        }
    )*};
}

ordered!(Zebra(order = -1) Ant(order = 1) Bee() Aardvark(name = "Cat"));

#[test]
fn updates_and_draws_go_by_order_then_name_then_attach_order() {
    let mut game = Game::default();
    game.add_passive(0, Ant);
    game.add_passive(0, Aardvark);
    game.add_passive(3, Bee);
    game.add_passive(0, Zebra);
    game.add_passive(1, Bee);
    let mut canvas = Vec::new();
    game.draw_effects(&mut canvas, 0.25);
    game.run_to(1);
    assert_eq!(canvas, game.notes);
    assert_eq!(game.story(), "Zebra_4, Bee_3, Bee_5, Cat_2, Ant_1");
}

#[test]
fn expiries_go_in_attach_order_whenever_their_timers_were_set() {
    let mut game = Game::default();
    let a = game.add_passive(2, life("a")).started();
    game.add_passive(1, life("b").with_duration(ticks(300)));
    game.run_to(290);
    game.add_passive(0, life("c").with_duration(ticks(10)));
    game.edit(a).set_duration(ticks(10));
    game.story();
    game.run_to(300);
    assert_eq!(game.story(), "a end Expired, b end Expired, c end Expired");
}

#[test]
fn long_timers_are_exact() {
    let mut game = Game::default();
    let lengths = [255, 256, 257, 511, 512, 65_279, 65_280, 65_535, 65_536, 65_537, 131_100];
    let mut expected = Vec::new();
    for start in [0, 1, 255, 256, 300] {
        game.run_to(start);
        for length in lengths {
            game.add_passive(0, Burn(0).with_period(ticks(length)).with_duration(ticks(length)));
            expected.push(start + u64::from(length));
        }
    }
    expected.sort();
    for &tick in expected.iter().filter(|&&tick| tick >= 300) {
        game.run_to(tick);
        assert_eq!(game.effects.len(), expected.iter().filter(|&&end| end > tick).count());
    }
    assert_eq!(game.pulses, expected);
}

#[test]
fn a_burn_pulses_on_its_last_tick() {
    let mut game = Game::default();
    let burn = game.add_passive(0, Burn(5).with_duration(3.0).with_period(1.0)).started();
    assert_eq!((game.run_out(burn), game.damage[0]), (96, 15));
}

#[test]
fn a_period_in_seconds_keeps_its_remainder() {
    for period in [secs(0.1), secs(0.1_f32)] {
        let mut game = Game::default();
        game.add_passive(0, Burn(1).with_duration(1.0).with_period(period));
        game.add_passive(1, Burn(1).with_period(period));
        game.run_to(32);
        game.pulses.dedup();
        assert_eq!(game.pulses, [4, 7, 10, 13, 16, 20, 23, 26, 29, 32]);
        game.run_to(32_000);
        assert_eq!(game.damage[..2], [10, 10_000]);
    }
}

#[test]
fn a_refresh_keeps_the_pulse_phase_unless_the_period_is_restarted() {
    for (restart, damage) in [(false, 70), (true, 40)] {
        let mut game = Game::default();
        let poison =
            Burn(10).with_duration(ticks(384)).with_period(ticks(96)).with_stacking(REFRESH);
        let id = game.add_passive(0, poison.clone()).started();
        for tick in [64, 128, 192, 256, 320] {
            game.run_to(tick);
            assert_eq!(game.add_passive(0, poison.clone()), Attached::Merged(id));
            if restart {
                game.edit(id).restart_period();
            }
        }
        assert_eq!((game.run_out(id), game.damage[0]), (704, damage));
    }
}

#[test]
fn a_retrigger_moves_no_timer() {
    let mut game = Game::default();
    let id = game.add_passive(0, Burn(1).with_period(ticks(4)).with_duration(ticks(8))).started();
    game.run_to(3);
    assert_eq!(game.edit(id).retrigger(), Change::Made);
    assert_eq!((game.run_out(id), &game.pulses[..]), (8, &[3, 4, 8][..]));
}

#[test]
fn set_duration_starts_the_timer_again_from_now() {
    let mut game = Game::default();
    let id = game.add_passive(0, Marker.with_duration(ticks(10))).started();
    game.run_to(8);
    game.edit(id).set_duration(forever());
    game.run_to(20);
    game.edit(id).set_duration(turns(1));
    game.edit(id).set_duration(0.25);
    game.end_effect_turn(0);
    game.run_to(22);
    let it = game.read(id);
    assert_eq!(
        (it.elapsed_ticks(), it.remaining_ticks(), it.fraction_left()),
        (22, Some(6), Some(0.75))
    );
    assert_eq!(game.run_out(id), 28);
}

#[test]
fn an_effect_that_is_given_time_on_its_last_tick_lives_on() {
    let mut game = Game::default();
    let id = game.add_passive(0, Marker.with_duration(ticks(1))).started();
    game.tick_effects(|game| {
        assert_eq!(game.read(id).remaining_ticks(), Some(0));
        game.edit(id).set_duration(ticks(2));
    });
    assert_eq!(game.run_out(id), 3);
}

#[test]
fn decay_takes_a_stack_for_each_span_and_expires_at_none() {
    let mut game = Game::default();
    let id = game.add_passive(0, life("a").with_stacks(3).with_decay(ticks(2))).started();
    let counts = [1, 2, 3, 4, 5].map(|tick| (game.run_to(tick), game.read(id).stacks()).1);
    assert_eq!(counts, [3, 2, 2, 1, 1]);
    assert_eq!((game.run_out(id), &*game.story()), (6, "a start, a end Expired"));
}
