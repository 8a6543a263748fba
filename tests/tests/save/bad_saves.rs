use crate::world::*;
use serde_json::{Value, json};

const TICK: u64 = 360_360_000;

/// Poison #1 on entity 0, which uses options 0; Stun #2 on entity 1; Stun #3, a child of #1, on 2.
fn sound() -> Value {
    let mut game = Game::default();
    let poison = game.add_passive(0, Poison { damage: 1 }).id().unwrap();
    game.set_active(1, Stun);
    game.set_active(2, Stun.with_parent(poison));
    game.run(2);
    serde_json::to_value(&game.effects).unwrap()
}

#[track_caller]
fn assert_refused(save: &Value, cause: &str) {
    let error = serde_json::from_value::<Effects<Game>>(save.clone()).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

/// Changes one value of a sound save. `~` stands for the path to the poison's state.
#[track_caller]
fn refused(path: &str, value: Value, cause: &str) {
    let mut save = sound();
    *save.pointer_mut(&path.replace('~', "/instances/Poison/0/state")).unwrap() = value;
    assert_refused(&save, cause);
}

#[test]
fn every_truncation_is_refused() {
    for format in FORMATS {
        let save = format.save(&showcase().effects);
        let stride = save.len() / 100 + 1;
        for len in (0..save.len()).rev().step_by(stride) {
            assert!(format.load::<Effects<Game>>(&save[..len]).is_err(), "{format:?} at {len}");
        }
    }
    let error = |format: Format| {
        let save = format.save(&showcase().effects);
        format.load::<Effects<Game>>(&save[..save.len() - 9]).unwrap_err().to_string()
    };
    assert!(error(Format::Json).contains("EOF"));
    assert!(error(Format::Postcard).contains("end of buffer"));
}

#[test]
fn a_newer_format_is_named_whatever_follows_it() {
    let cause = "the save is in format 2, which is newer than this program's format 1";
    assert_refused(&json!({ "format": 2, "hz": "fast", "zones": [] }), cause);
    assert_eq!(Format::Postcard.load::<Effects<Game>>(&[2, 0xff]).unwrap_err().to_string(), cause);
}

#[test]
fn an_unknown_class_or_tag_is_named_with_the_fix() {
    refused("/instances", json!({ "Plague": [] }), "give it `formerly = \"Plague\"`");
    refused("/options/0/tags", json!(["Holy"]), "no tag is named \"Holy\"");
}

#[test]
fn names_from_a_save_reach_the_terminal_as_text() {
    refused("/instances", json!({ "\u{1b}[2J": [] }), r#""\u{1b}[2J""#);
}

#[test]
fn bad_fields_name_their_class() {
    refused("/instances/Poison/0/fields", json!({}), "fields of `Poison`: missing field `damage`");
}

#[test]
fn ids_must_be_distinct_and_below_the_next() {
    refused("~/id", json!(2), "#2 on entity 1: another instance has the same id");
    refused("~/id", json!(0), "its id must be at least 1");
    refused("~/id", json!(4), "below the next id, 4");
    refused("~/id", json!(1_u64 << 48), "below the next id, 4");
    refused("/next_id", json!(1_u64 << 48), "next id is not from 1 to 2^47");
}

#[test]
fn two_actives_on_one_entity_are_refused() {
    let cause = "`Stun` #3 on entity 1: the entity has two active effects; the other is `Stun` #2";
    refused("/instances/Stun/1/state/entity", json!(1), cause);
}

#[test]
fn an_absurd_count_is_refused_in_little_memory() {
    let huge = [0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f];
    let header = [1, 32, 0, 0, 1];
    for before in [&[][..], &[0], b"\0\x01\x04Stun", &[0, 0]] {
        let save = [&header, before, &huge].concat();
        let memory = allocation_counter::measure(|| {
            let error = Format::Postcard.load::<Effects<Game>>(&save).unwrap_err();
            assert!(error.to_string().contains("end of buffer"));
        });
        assert!(memory.bytes_max < 2 << 20);
    }
}

#[test]
fn an_impossible_clock_is_refused() {
    refused("/hz", json!(0), "tick rate is 0");
    refused("/tick", json!(u64::MAX), "tick is past 2^62");
    let mut save = sound();
    (save["tick"], save["mid_tick"]) = (json!(0), json!(true));
    assert_refused(&save, "in the middle of a tick, but none has begun");
}

#[test]
fn impossible_counts_and_timers_are_refused() {
    refused("~/stacks", json!(0), "`Poison` #1 on entity 0: its count of stacks is zero");
    refused("~/timers/elapsed", json!(u64::MAX), "elapsed time is past 2^62");
    refused("~/timers/elapsed", json!(1_u64 << 60), "end timer is long overdue");
    refused("~/timers/begun", json!(3 * TICK), "begins in the future");
    refused("~/timers/end", json!(u64::MAX), "end timer is too far off");
    refused("~/timers/pulse", json!(99 * TICK), "pulse timer is too far off");
    refused("~/timers/pulse", json!(null), "pulse timer does not fit its options");
    refused("~/timers/decay", json!(TICK), "decay timer does not fit its options");
    refused("~/timers/rate", json!(101 * TICK), "time scale is too large");
    let turns = |left, pulse| json!({ "total": 0, "left": left, "pulse": pulse, "decay": 0 });
    refused("~/turns", turns(1, 0), "turns that it has left do not fit");
    refused("~/turns", turns(0, 1), "pulse timer is too many turns off");
    refused("/options/0/turn_clock", json!({}), "both in turns and in ticks");
}

#[test]
fn options_that_an_attach_would_refuse_are_refused() {
    refused("~/options", json!(9), "options number 9, and the save has 2");
    refused("/options/0/period", json!(null), "has a `periodic` method but no period");
    refused("/options/0/period", json!("0.001 s"), "period is shorter than one tick");
    refused("/options/0/time_scale", json!("NaN"), "a time scale must be from 0 to 100");
    refused("/options/0/stacking/max", json!(0), "its cap is zero");
    refused("/options/0/tags", json!(["AnyActive"]), "cannot carry `AnyActive`");
    refused("/options/0/groups", json!(["Slowing"]), "cannot carry `Slowing`");
    refused("/options/1/without", json!(["AnyActive"]), "cannot go without `AnyActive`");
}

#[test]
fn impossible_links_are_refused() {
    let link = |parent, lingering| json!({ "parent": parent, "child": 3, "stacks": 1, "aura": true, "lingering": lingering });
    refused("/links/0/parent", json!(7), "link from #7 to #3 names an instance that is not in");
    refused("/links/0/parent", json!(3), "its own parent");
    refused("/links/0/stacks", json!(0), "gives no stacks");
    refused("/links", json!([link(1, false), link(1, false)]), "is repeated");
    refused("/links", json!([link(1, true), link(2, false)]), "has another parent");
}

#[test]
fn too_many_scales_on_one_entity_are_refused_by_both_save_and_load() {
    let mut game = Game::default();
    (0..257).for_each(|at| _ = game.add_passive(at / 256, Ward.with_others_scaled(1.0)));
    let mut save = serde_json::to_value(&game.effects).unwrap();
    save["instances"]["Ward"][256]["state"]["entity"] = json!(0);
    let cause = "entity 0 has more than 256 effects that scale or pause its others";
    assert_refused(&save, cause);

    game.add_passive(0, Ward.with_others_scaled(1.0));
    assert!(serde_json::to_value(&game).unwrap_err().to_string().contains(cause));
}

#[test]
fn a_failed_load_in_place_leaves_the_running_table_alone() {
    let (mut game, mut save) = (showcase(), sound());
    save["links"][0]["stacks"] = json!(0);
    assert!(Deserialize::deserialize_in_place(save, &mut game.effects).is_err());
    assert_same(&game, &showcase());
}
