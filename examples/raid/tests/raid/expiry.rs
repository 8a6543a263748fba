use effect_core::prelude::*;
use effect_vfx::Element::Fire;
use raid::{Debuff, Services};

use crate::script::*;

#[test]
fn a_punishment_lands_on_its_last_tick_on_those_inside_its_shape() {
    let mut raid = room();
    raid.give(TANK, "live_wire");
    raid.wait(5.0 - TICK);
    assert_eq!(raid.health(TANK), 1000);
    raid.wait(TICK);
    assert_eq!([TANK, HEALER, STRIKER].map(|unit| raid.health(unit)), [750, 750, 1000]);
    raid.wait(3.0);
    assert_eq!(raid.health(TANK), 750);
}

#[test]
fn a_punishment_that_is_removed_early_never_lands() {
    let mut raid = room();
    raid.give(TANK, "live_wire");
    raid.wait(5.0 - TICK);
    assert!(raid.remove_effect::<Debuff>(TANK));
    raid.wait(1.0);
    assert_eq!((raid.health(TANK), raid.health(HEALER)), (1000, 1000));
}

#[test]
fn a_punishment_on_the_dead_never_lands() {
    let mut raid = room();
    raid.give(TANK, "live_wire");
    raid.hurt(TANK, 1000, Fire, "test");
    raid.wait(6.0);
    assert_eq!(raid.health(HEALER), 1000);
}

#[test]
fn a_decoy_looks_like_its_original_and_does_nothing() {
    let mut raid = room();
    raid.give(TANK, "live_wire_decoy");
    let look = raid.status(TANK, "live_wire_decoy").unwrap().look();
    assert_eq!(look, raid.catalog().get("live_wire").unwrap().look());
    raid.wait(5.0);
    assert_eq!((raid.health(TANK), raid.effects().len()), (1000, 0));
}

#[test]
fn a_shared_hit_is_divided_among_those_inside() {
    let mut raid = room();
    let anvil = EffectRef::new("falling_anvil");
    for unit in [TANK, HEALER] {
        raid.apply(unit, &EffectRef::new("iron_hide")).unwrap();
    }
    raid.apply(TANK, &anvil).unwrap();
    raid.apply(STRIKER, &anvil).unwrap();
    raid.wait(6.0);
    let half_share = 2100 / 2 / 2;
    let health = [TANK, HEALER, STRIKER].map(|unit| raid.health(unit));
    assert_eq!(health, [1000 - half_share, 1000 - half_share, 0]);
}

#[test]
fn a_delayed_punishment_lands_where_its_holder_stood_and_brings_a_status() {
    let mut raid = room();
    raid.give(TANK, "frost_seed");
    raid.wait(4.0);
    raid.play(2.0 - TICK, TANK, walk(-1.0, 0.0));
    assert_eq!(raid.health(HEALER), 1000);
    raid.wait(TICK);
    assert_eq!((raid.health(TANK), raid.health(HEALER)), (1000, 700));
    assert!(raid.has(HEALER, "leaden"));
}

#[test]
fn a_lethal_hit_is_survived_once_with_one_health_and_lifts_the_punishment() {
    let mut raid = room();
    raid.give(TANK, "clay_shell");
    raid.hurt(TANK, 999, Fire, "test");
    assert!(raid.has(TANK, "clay_shell"));
    raid.heal(TANK, 500);
    raid.hurt(TANK, 5000, Fire, "test");
    assert!(!raid.has(TANK, "clay_shell"));
    raid.wait(9.0);
    assert_eq!(raid.health(TANK), 1);
    raid.hurt(TANK, 1, Fire, "test");
    assert_eq!(raid.health(TANK), 0);
}

#[test]
fn one_lethal_hit_breaks_one_shell() {
    let mut raid = room();
    raid.give(TANK, "clay_shell");
    raid.give(TANK, "clay_shell");
    raid.hurt(TANK, 5000, Fire, "test");
    assert_eq!((raid.health(TANK), raid.effects().len()), (1, 1));
}

#[test]
fn an_unbroken_shell_does_not_save_its_holder_from_itself() {
    let mut raid = room();
    raid.give(TANK, "clay_shell");
    raid.wait(8.0);
    assert_eq!(raid.health(TANK), 0);
}

#[test]
fn full_health_cleanses_even_on_the_last_tick_and_one_short_does_not() {
    let mut raid = room();
    for unit in [TANK, HEALER] {
        raid.hurt(unit, 100, Fire, "test");
        raid.give(unit, "open_seam");
    }
    raid.wait(10.0 - TICK);
    raid.heal(TANK, 100);
    raid.heal(HEALER, 99);
    raid.wait(TICK);
    assert_eq!((raid.health(TANK), raid.health(HEALER)), (1000, 0));
}

#[test]
fn a_motion_check_punishes_only_walking_of_ones_own_will() {
    let mut raid = room();
    for unit in [TANK, HEALER, STRIKER] {
        raid.give(unit, "hair_trigger");
    }
    raid.wait(3.5);
    raid.give(STRIKER, "sidestep");
    raid.play(0.5, TANK, walk(-1.0, 0.0));
    assert_eq!(
        [TANK, HEALER, STRIKER].map(|unit| raid.has(unit, "launched")),
        [true, false, false]
    );
}

#[test]
fn a_gaze_punishes_only_those_who_look_at_its_source() {
    let mut raid = room();
    raid.give(TANK, "furnace_glare");
    raid.give(STRIKER, "furnace_glare");
    raid.play(3.0, TANK, look(0.0));
    assert_eq!((raid.health(TANK), raid.health(STRIKER)), (1000, 900));
}
