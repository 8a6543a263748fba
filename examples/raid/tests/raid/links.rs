use effect_core::prelude::*;
use effect_vfx::Element::Fire;
use effect_vfx::{LineStyle, Visual};
use raid::{BOSS, Raid, Services};

use crate::script::*;

fn chained(chain: &EffectRef) -> Raid {
    let mut raid = room();
    let chain = raid.catalog().resolve(chain).unwrap();
    raid.apply_effect(TANK, chain.with_source(STRIKER));
    raid
}

fn shackled() -> Raid {
    chained(&EffectRef::new("hot_shackles"))
}

#[test]
fn a_chain_stretches_its_debuff_over_its_own_duration_and_keeps_the_rest() {
    let raid = chained(&EffectRef::new("hot_shackles").with("duration", secs(9)));
    for end in [TANK, STRIKER] {
        let debuff = raid.status(end, "chafing").unwrap();
        assert_eq!(debuff.remaining_secs(), Some(9.0));
        assert_eq!(debuff.look().icon(), Some("hot_shackles.svg"));
    }
    assert_eq!(raid.catalog().get("chafing").unwrap().duration(), secs(1));
}

#[test]
fn an_unbroken_chain_punishes_both_ends() {
    let mut raid = shackled();
    raid.wait(6.0);
    let left = 1000 - 6 * 25 - 600;
    assert_eq!([TANK, HEALER, STRIKER].map(|unit| raid.health(unit)), [left, 1000, left]);
    assert!(raid.effects().is_empty());
}

#[test]
fn pulling_apart_breaks_a_chain_and_its_linked_debuffs_end_with_it() {
    let is_chain = |visual: &Visual| matches!(visual, Visual::Line { style: LineStyle::Chain, .. });
    let mut raid = shackled();
    raid.play(1.75, STRIKER, walk(0.0, 1.0));
    assert!(raid.has(STRIKER, "chafing") && raid.picture(0.0).iter().any(is_chain));
    raid.play(0.25, STRIKER, walk(0.0, 1.0));
    assert!(raid.effects().is_empty() && !raid.picture(0.0).iter().any(is_chain));
    raid.wait(6.0);
    assert_eq!((raid.health(TANK), raid.health(STRIKER)), (975, 975));
}

#[test]
fn a_death_at_either_end_frees_the_other() {
    for (dies, lives) in [(TANK, STRIKER), (STRIKER, TANK)] {
        let mut raid = shackled();
        raid.hurt(dies, 1000, Fire, "test");
        raid.wait(7.0);
        assert_eq!(raid.health(lives), 1000);
    }
}

#[test]
fn an_aura_protects_allies_in_range_and_lingers_on_those_who_leave() {
    let mut raid = room();
    raid.give(TANK, "lantern");
    raid.wait(TICK);
    let lit = [BOSS, TANK, HEALER, STRIKER].map(|unit| raid.has(unit, "lantern_light"));
    assert_eq!(lit, [false, true, true, false]);

    // The 27th step crosses the edge, and the aura notices at the start of the next tick.
    raid.play(27.0 * TICK, HEALER, walk(1.0, 0.0));
    raid.wait(2.0);
    raid.hurt(HEALER, 100, Fire, "test");
    assert_eq!(raid.health(HEALER), 925);
    raid.wait(TICK);
    raid.hurt(HEALER, 100, Fire, "test");
    assert_eq!(raid.health(HEALER), 825);
}

#[test]
fn two_auras_protect_no_more_than_one_and_go_out_with_their_holders() {
    let mut raid = room();
    raid.give(TANK, "lantern");
    raid.give(HEALER, "lantern");
    raid.wait(1.0);
    raid.hurt(TANK, 100, Fire, "test");
    assert_eq!(raid.health(TANK), 925);

    raid.hurt(TANK, 5000, Fire, "test");
    raid.wait(3.0);
    assert!(!raid.has(TANK, "lantern") && raid.has(HEALER, "lantern_light"));
}

#[test]
fn suppressed_buffs_rest_while_their_timers_run_and_debuffs_go_on() {
    let mut raid = room();
    for status in ["iron_hide", "soot", "quickstep", "planted_feet", "dented"] {
        raid.give(TANK, status);
    }
    raid.hurt(TANK, 100, Fire, "test");
    assert_eq!((raid.health(TANK), raid.speed(TANK)), (875, 6.0));
    assert!(matches!(raid.give(TANK, "shoved"), Attached::Started(_)));

    raid.wait(4.0);
    assert_eq!(raid.status(TANK, "iron_hide").unwrap().remaining_secs(), Some(4.0));
    raid.hurt(TANK, 80, Fire, "test");
    assert_eq!((raid.health(TANK), raid.speed(TANK)), (825, 9.0));
}
