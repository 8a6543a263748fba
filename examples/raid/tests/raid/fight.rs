//! The timeline, the bots, snapshots and the picture.

use std::collections::{BTreeSet, HashSet};
use std::mem::discriminant;

use effect_core::prelude::*;
use effect_vfx::{Element, Point, Visual};
use raid::{BOSS, Outcome, Raid, Services};

use crate::script::*;

const BREATH: &str = "
timeline:
  - at: 1
    name: Breath
    do:
      - cast:
          place: { aimed_at: tanks }
          hit: { shape: { cone: { radius: 20, angle: 40 } }, warning: 2, damage: 100, apply: [dented] }
";

fn shipped() -> Raid {
    Raid::load(raid::DATA).unwrap()
}

#[test]
fn bots_win_the_shipped_fight_and_it_shows_every_status_shape_and_element() {
    let mut raid = shipped();
    raid.effects_mut().record_events(true);
    let (mut shapes, mut elements) = (HashSet::new(), HashSet::new());
    while raid.outcome().is_none() {
        raid.tick(&[]);
        for visual in raid.picture(0.5) {
            if let Visual::Burst(burst) = visual {
                shapes.insert(discriminant(&burst.footprint.shape));
                elements.insert(burst.element);
            }
        }
    }
    assert_eq!(raid.outcome(), Some(Outcome::Won));
    assert_eq!((shapes.len(), elements.len()), (7, Element::ALL.len()));

    let started = raid.effects_mut().drain_events().filter(|it| it.what == Happened::Started);
    let seen: BTreeSet<_> = started.map(|it| it.template().unwrap().to_owned()).collect();
    let unseen: Vec<_> =
        raid.catalog().templates().map(|it| it.id()).filter(|id| !seen.contains(*id)).collect();
    assert_eq!(unseen, [""; 0]);
}

#[test]
fn a_party_that_stands_still_is_wiped_out() {
    let mut raid = shipped();
    raid.wait(110.0);
    assert_eq!(raid.outcome(), Some(Outcome::Wiped));
}

#[test]
fn a_cast_warns_then_lands_once_where_it_was_aimed_and_bursts() {
    let count =
        |raid: &Raid, is: fn(&Visual) -> bool| raid.picture(0.0).iter().filter(|it| is(it)).count();
    let bursts = |raid: &Raid| count(raid, |it| matches!(it, Visual::Burst(_)));
    let mut raid = room_with(BREATH);
    raid.wait(2.0);
    assert_eq!(raid.casting(), Some(("Breath", 0.5)));
    assert_eq!(count(&raid, |it| matches!(it, Visual::Area(area) if area.progress == 0.5)), 1);
    let glows = |it: &Visual| matches!(it, Visual::Glow { color, .. } if *color == Element::Physical.color());
    assert_eq!(count(&raid, glows), 1);

    raid.wait(1.0 - TICK);
    assert_eq!((raid.health(TANK), bursts(&raid)), (1000, 0));
    raid.wait(0.5);
    assert_eq!((raid.health(TANK), raid.health(HEALER), bursts(&raid)), (900, 1000, 1));
    assert!(raid.has(TANK, "dented"));
    raid.wait(2.0);
    assert_eq!((raid.health(TANK), bursts(&raid), count(&raid, glows)), (900, 0, 0));
}

#[test]
fn a_bot_steps_out_of_a_cast_and_goes_home_again() {
    let mut raid = room_with(BREATH);
    (0..5 * raid::HZ).for_each(|_| raid.tick(&[]));
    assert_eq!(raid.health(TANK), 1000);
    assert!(raid.position(TANK).distance(Point::new(0.0, -5.0)) < 0.25);
}

#[test]
fn a_puddle_lands_again_each_second_until_it_is_gone() {
    let mut raid = room_with(&BREATH.replace("warning: 2", "lingers: 3").replace("[dented]", "[]"));
    raid.wait(9.0);
    assert_eq!(raid.health(TANK), 700);
}

#[test]
fn units_are_drawn_between_their_last_two_places_whatever_moved_them() {
    let mut raid = room();
    raid.give(STRIKER, "shoved");
    raid.play(TICK, TANK, walk(1.0, 0.0));
    assert_eq!(raid.drawn_position(TANK, 0.5), Point::new(3.0 * TICK, -5.0));
    assert_eq!(raid.drawn_position(STRIKER, 0.5), Point::new(0.0, 10.0 + 7.0 * TICK));
}

#[test]
fn a_status_shows_the_marker_and_ring_of_its_look() {
    let mut raid = room();
    let before = raid.picture(0.0);
    raid.give(TANK, "live_wire_decoy");
    let added: Vec<_> = raid.picture(0.0).into_iter().filter(|it| !before.contains(it)).collect();
    let spread = effect_vfx::Marker::Spread;
    assert!(
        matches!(added[..], [Visual::Ring { .. }, Visual::Marker { marker, .. }] if marker == spread)
    );
}

#[test]
fn a_clone_and_a_save_play_on_exactly_as_the_original() {
    let save = |raid: &Raid| postcard::to_allocvec(raid).unwrap();
    let mut raid = shipped();
    // Chains, auras and puddles are all live at this moment.
    (0..905).for_each(|_| raid.tick(&[]));
    let mut loaded: Raid = postcard::from_bytes(&save(&raid)).unwrap();
    loaded.reload().unwrap();
    let json: Raid = serde_json::from_value(serde_json::to_value(&raid).unwrap()).unwrap();
    assert_eq!(json.effects().checksum(), raid.effects().checksum());
    let [original, cloned, loaded] = [raid.clone(), raid, loaded].map(|mut raid| {
        (0..640).for_each(|_| raid.tick(&[]));
        save(&raid)
    });
    assert!(original == cloned && original == loaded);
}

#[test]
fn any_status_can_be_given_to_any_unit() {
    let room = room();
    for (template, unit) in room.catalog().templates().flat_map(|it| [(it, BOSS), (it, TANK)]) {
        let mut raid = room.clone();
        assert!(matches!(raid.give(unit, template.id()), Attached::Started(_)), "{template:?}");
        raid.wait(16.0);
        assert!(raid.position(unit).distance(Point::ORIGIN) < raid.radius(), "{template:?}");
    }
    let error = room.clone().apply(9, &EffectRef::new("dented")).unwrap_err();
    assert_eq!(error.to_string(), "there is no unit 9");
}
