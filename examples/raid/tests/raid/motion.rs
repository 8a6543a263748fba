use effect_core::prelude::*;
use raid::{Input, Prediction};

use crate::script::*;

const SPRINT: Input =
    Input { movement: effect_vfx::Point::new(1.0, 0.0), face: None, sprint: true, brace: false };
const BRACE: Input =
    Input { movement: effect_vfx::Point::ORIGIN, face: None, sprint: false, brace: true };

#[test]
fn a_knockback_carries_its_full_distance_from_its_source_whatever_the_input() {
    let mut raid = room();
    raid.give(TANK, "shoved");
    raid.play(0.5, TANK, walk(1.0, 0.0));
    raid.assert_at(TANK, 0.0, -12.0);
    raid.play(0.5, TANK, walk(1.0, 0.0));
    raid.assert_at(TANK, 3.0, -12.0);
}

#[test]
fn a_knockback_around_a_player_spares_that_player() {
    let mut raid = room();
    raid.give(TANK, "pressure_valve");
    raid.wait(5.0);
    raid.assert_at(TANK, 0.0, -5.0);
    raid.assert_at(HEALER, 8.0, -5.0);
}

#[test]
fn immunity_refuses_a_knockback_but_not_a_launch() {
    let mut raid = room();
    raid.play(TICK, TANK, BRACE);
    assert!(matches!(raid.give(TANK, "shoved"), Attached::Refused(Refusal::Immune(_))));
    raid.wait(1.0);
    raid.assert_at(TANK, 0.0, -5.0);

    raid.give(TANK, "launched");
    raid.wait(0.625);
    assert_eq!(raid.units()[TANK].height, 6.0);
    raid.wait(0.625);
    assert!(raid.has(TANK, "planted_feet"));
    raid.assert_at(TANK, 0.0, -9.0);
    assert_eq!(raid.units()[TANK].height, 0.0);
}

#[test]
fn an_ability_waits_for_its_cooldown() {
    let mut raid = room();
    raid.play(10.0, TANK, BRACE);
    assert!(!raid.has(TANK, "planted_feet"));
    raid.play(TICK, TANK, BRACE);
    assert!(raid.has(TANK, "planted_feet"));
}

#[test]
fn a_directional_knockback_scales_by_facing_and_is_consumed() {
    let (toward, away) = (180.0, 0.0);
    let cases = [
        ("lean_in", toward, 3.5),
        ("lean_in", away, 10.5),
        ("turn_tail", away, 3.5),
        ("turn_tail", toward, 10.5),
    ];
    for (status, facing, distance) in cases {
        let mut raid = room();
        raid.give(TANK, status);
        raid.play(TICK, TANK, look(facing));
        raid.give(TANK, "shoved");
        assert!(!raid.has(TANK, status));
        raid.wait(1.0);
        raid.assert_at(TANK, 0.0, -5.0 - distance);
    }
}

#[test]
fn a_directional_knockback_outlasts_a_refused_push_and_is_consumed_by_a_launch() {
    let mut raid = room();
    for status in ["lean_in", "planted_feet", "shoved"] {
        raid.give(TANK, status);
    }
    assert!(raid.has(TANK, "lean_in"));
    raid.give(TANK, "launched");
    assert!(!raid.has(TANK, "lean_in"));
    raid.wait(2.0);
    raid.assert_at(TANK, 0.0, -7.0);
}

#[test]
fn a_forced_walk_turns_its_holder_and_overrules_input_until_it_ends() {
    let mut raid = room();
    raid.play(TICK, TANK, look(0.0));
    raid.give(TANK, "sidestep");
    raid.play(2.0, TANK, walk(0.0, -1.0));
    raid.assert_at(TANK, 6.0, -5.0);
    raid.play(1.0, TANK, walk(0.0, -1.0));
    raid.assert_at(TANK, 6.0, -11.0);
}

#[test]
fn a_knockback_interrupts_a_forced_walk_but_not_the_reverse() {
    let mut raid = room();
    raid.give(TANK, "sidestep");
    raid.give(TANK, "shoved");
    assert!(matches!(raid.give(TANK, "sidestep"), Attached::Refused(Refusal::Outranked(_))));
    raid.wait(3.0);
    raid.assert_at(TANK, 0.0, -12.0);
}

#[test]
fn a_second_sprint_replaces_the_first_and_so_does_another_of_its_group() {
    let mut raid = room();
    raid.play(1.0, TANK, SPRINT);
    raid.assert_at(TANK, 9.0, -5.0);
    assert_eq!(raid.effects().len(), 1);
    assert_eq!(raid.status(TANK, "quickstep").unwrap().remaining_secs(), Some(6.0));
    assert!(raid.effects().on(TANK).for_display().is_empty());

    raid.give(TANK, "second_wind");
    assert!(!raid.has(TANK, "quickstep"));
    assert_eq!(raid.speed(TANK), 7.5);
}

#[test]
fn a_predicted_sprint_leaves_the_fight_alone_and_matches_it_exactly() {
    let mut raid = room();
    raid.give(TANK, "leaden");
    raid.wait(1.0);
    let mut prediction = Prediction::new(&raid, TANK).unwrap();
    // Long enough for the slow and then the sprint to run out on the prediction's own clock.
    let inputs = (0..220).map(|tick| if tick == 0 { SPRINT } else { walk(0.3, 0.4) });

    prediction.tick(SPRINT);
    assert_eq!(prediction.statuses().iter().last().unwrap().template(), Some("quickstep"));
    inputs.clone().skip(1).for_each(|input| prediction.tick(input));
    assert_eq!(prediction.statuses().iter().count(), 0);
    assert!(!raid.has(TANK, "quickstep"));
    raid.assert_at(TANK, 0.0, -5.0);

    inputs.for_each(|input| raid.play(TICK, TANK, input));
    assert_eq!(prediction.unit(), &raid.units()[TANK]);
}

#[test]
fn no_input_beats_full_speed_or_the_wall() {
    let mut raid = room();
    raid.play(1.0, TANK, walk(0.0, -50.0));
    raid.play(1.0, TANK, Input { face: Some(f32::NAN), ..walk(f32::NAN, f32::INFINITY) });
    raid.assert_at(TANK, 0.0, -11.0);
    assert_eq!(raid.units()[TANK].facing, 0.0);
    raid.play(9.0, TANK, walk(0.0, -1.0));
    raid.assert_at(TANK, 0.0, -39.5);
}
