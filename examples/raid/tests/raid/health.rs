use effect_core::prelude::*;
use effect_vfx::Element::{Fire, Ice};
use raid::Services;

use crate::script::*;

#[test]
fn vulnerability_multiplies_damage_for_each_stack_until_it_expires() {
    let mut raid = room();
    raid.give(TANK, "dented");
    raid.give(TANK, "dented");
    raid.hurt(TANK, 160, Fire, "test");
    assert_eq!(raid.health(TANK), 1000 - 250);
    raid.wait(15.0);
    raid.hurt(TANK, 160, Fire, "test");
    assert_eq!(raid.health(TANK), 750 - 160);
}

#[test]
fn vulnerability_to_some_elements_ignores_the_others() {
    let mut raid = room();
    raid.give(TANK, "drenched");
    raid.hurt(TANK, 100, Fire, "test");
    assert_eq!(raid.health(TANK), 900);
    raid.hurt(TANK, 100, Ice, "test");
    assert_eq!(raid.health(TANK), 700);
}

#[test]
fn an_override_changes_one_field_of_one_application() {
    let mut raid = room();
    raid.apply(TANK, &EffectRef::new("drenched").with_field("multiplier", 3.0)).unwrap();
    raid.give(HEALER, "drenched");
    for unit in [TANK, HEALER] {
        raid.hurt(unit, 100, Ice, "test");
        raid.hurt(unit, 100, Fire, "test");
    }
    assert_eq!((raid.health(TANK), raid.health(HEALER)), (600, 700));
}

#[test]
fn damage_over_time_pulses_once_a_period() {
    let mut raid = room();
    raid.give(TANK, "smoulder");
    raid.wait(1.0 - TICK);
    assert_eq!(raid.health(TANK), 1000);
    raid.wait(10.0);
    assert_eq!(raid.health(TANK), 1000 - 6 * 30);
}

#[test]
fn damage_over_time_follows_its_stacks_as_they_decay() {
    let mut raid = room();
    raid.give(TANK, "slag_lung");
    raid.give(TANK, "slag_lung");
    raid.wait(8.0);
    assert_eq!(raid.health(TANK), 1000 - (40 + 40 + 20 + 20));
    assert!(!raid.has(TANK, "slag_lung"));
}

#[test]
fn damage_over_time_deals_nothing_while_invincible() {
    let mut raid = room();
    raid.give(TANK, "smoulder");
    raid.give(TANK, "untouchable");
    raid.wait(4.0);
    assert_eq!(raid.health(TANK), 1000);
    raid.wait(2.0);
    assert_eq!(raid.health(TANK), 1000 - 2 * 30);
}

#[test]
fn damage_over_time_deals_nothing_while_dead_and_goes_on_after_revival() {
    let mut raid = room_with("revival: { after: 3.5 }");
    raid.give(TANK, "smoulder");
    raid.hurt(TANK, 1000, Fire, "test");
    raid.wait(3.5);
    assert!(!raid.log().any(|line| line.text.contains("Smoulder")));
    assert_eq!(raid.health(TANK), 500);
    raid.wait(2.5);
    assert_eq!(raid.health(TANK), 500 - 3 * 30);
}

#[test]
fn healing_over_time_stops_at_full_health_and_raises_nobody() {
    let mut raid = room();
    for (unit, damage) in [(TANK, 100), (HEALER, 1000)] {
        raid.give(unit, "mending");
        raid.hurt(unit, damage, Fire, "test");
    }
    raid.wait(2.0);
    assert_eq!(raid.health(TANK), 980);
    raid.wait(2.0);
    assert_eq!((raid.health(TANK), raid.health(HEALER)), (1000, 0));
}
