//! What a designer does: edit files, check them and reload them.

use std::path::Path;

use effect_core::prelude::*;
use raid::{Buff, Debuff, Raid};

use crate::script::*;

const RUST: &str = "
rust:
  class: DamageOverTime
  fields: { amount: 7 }
  duration: 3
  tags: [Debuff]
  look: { name: Rust, icon: dented.svg }
";

const USE_RUST: &str = "
timeline:
  - { at: 2, name: Damp, do: [{ inflict: { status: { ref: rust, duration: 5 }, on: tanks } }] }
";

/// The mistakes in one file, checked as `--check` does.
fn mistakes(text: &str) -> Vec<String> {
    let folder = folder("");
    write(&folder, "file.yaml", text);
    raid::check(folder.path(), &[folder.path().join("file.yaml")]).unwrap_err().mistakes().to_vec()
}

#[track_caller]
fn assert_reported(mistakes: &[String], expected: &[(usize, &str)]) {
    assert_eq!(mistakes.len(), expected.len(), "{mistakes:#?}");
    for (mistake, (line, word)) in mistakes.iter().zip(expected) {
        let place = format!("file.yaml:{line}:");
        assert!(
            mistake.contains(&place) && mistake.contains(word),
            "not {place} {word}: {mistake}"
        );
    }
}

#[test]
fn every_class_is_used_by_a_template() {
    let raid = Raid::load(raid::DATA).unwrap();
    let unused = |catalog: &Catalog<Raid>| {
        catalog.unused_classes().iter().map(|it| it.name()).collect::<Vec<_>>()
    };
    assert_eq!(unused(raid.catalog()), [""; 0]);
    assert!(raid.catalog().len() >= 20);

    let buffs = Catalog::load([Path::new(raid::DATA).join("statuses/buffs.yaml")]).unwrap();
    assert!(unused(&buffs).contains(&"Chain"));
}

#[test]
fn every_status_has_a_name_and_an_icon_and_is_a_buff_a_debuff_or_a_decoy() {
    for template in Raid::load(raid::DATA).unwrap().catalog().templates() {
        let icon = Path::new(raid::DATA).join("icons").join(template.look().icon().unwrap());
        assert!(icon.is_file() && template.look().name().is_some(), "{template:?}");
        let kinds = [template.is::<Buff>(), template.is::<Debuff>(), template.name() == "LookOnly"];
        assert_eq!(kinds.into_iter().filter(|&is| is).count(), 1, "{template:?}");
    }
}

#[test]
fn a_missing_icon_stops_the_load() {
    let folder = folder("");
    std::fs::remove_file(folder.path().join("icons/soot.svg")).unwrap();
    let error = Raid::load(folder.path()).err().unwrap().to_string();
    assert!(error.contains("debuffs.yaml") && error.contains("soot.svg"), "{error}");
}

#[test]
fn a_designer_adds_a_status_and_uses_it_with_no_rebuild() {
    let folder = folder("");
    let mut running = Raid::load(folder.path()).unwrap();
    running.wait(1.0);
    assert!(running.apply(TANK, &EffectRef::new("rust")).is_err());

    write(&folder, "statuses/new.yaml", RUST);
    write(&folder, "encounter.yaml", &format!("{ROOM}{USE_RUST}"));
    running.reload().unwrap();
    for mut raid in [running, Raid::load(folder.path()).unwrap()] {
        raid.wait(10.0);
        assert_eq!(raid.health(TANK), 1000 - 5 * 7);
    }
}

#[test]
fn a_reload_leaves_live_statuses_as_they_were() {
    let folder = folder("");
    write(&folder, "statuses/new.yaml", RUST);
    let mut raid = Raid::load(folder.path()).unwrap();
    raid.give(TANK, "rust");
    write(&folder, "statuses/new.yaml", &RUST.replace('7', "100"));
    raid.reload().unwrap();
    raid.give(HEALER, "rust");
    raid.wait(3.0);
    assert_eq!((raid.health(TANK), raid.health(HEALER)), (979, 700));
}

#[test]
fn a_reload_that_would_break_the_encounter_changes_nothing() {
    let folder = folder(USE_RUST);
    write(&folder, "statuses/new.yaml", RUST);
    let mut raid = Raid::load(folder.path()).unwrap();
    write(&folder, "statuses/new.yaml", "");
    assert!(raid.reload().unwrap_err().to_string().contains("encounter.yaml"));
    raid.wait(2.0);
    assert!(raid.has(TANK, "rust"));
}

#[test]
fn a_live_aura_whose_gift_was_deleted_ends_and_says_why_once() {
    let folder = folder("");
    write(
        &folder,
        "statuses/new.yaml",
        &format!("{RUST}damp: {{ class: Aura, fields: {{ radius: 1, gives: rust }} }}"),
    );
    let mut raid = Raid::load(folder.path()).unwrap();
    raid.give(TANK, "damp");
    write(&folder, "statuses/new.yaml", "");
    raid.reload().unwrap();
    raid.wait(1.0);
    assert!(raid.effects().is_empty());
    assert_eq!(raid.log().filter(|line| line.text.contains("rust")).count(), 1);
}

#[test]
fn five_mistakes_in_statuses_are_five_errors_each_at_its_line() {
    let found = mistakes(
        "a: { class: Vulnerability, fields: { multiplier: -1 } }
b: { class: PunishOnExpiry, fields: { hit: { shape: { donut: { inner: 0, outer: 4 } } } } }
c: { class: Aura, fields: { radius: 3, gives: nothing } }
d: { class: Plain, tags: [Debuf] }
e: { class: PunishOnExpiry, fields: { hit: { damage: 5, shared: true } } }
",
    );
    assert_reported(
        &found,
        &[(1, "-1"), (2, "inner"), (3, "nothing"), (4, "Debuff"), (5, "`shape`")],
    );
}

#[test]
fn a_bad_value_in_a_vfx_block_is_reported_at_its_line() {
    let found = mistakes(
        "a:
  class: PunishOnExpiry
  fields:
    hit:
      shape: { circle: { radius: 2 } }
      vfx: { burst: { count: 5000 } }
",
    );
    assert_reported(&found, &[(6, "from 1 to 2000")]);
}

#[test]
fn mistakes_in_an_encounter_are_reported_each_at_its_line() {
    let found = mistakes(&format!(
        "{ROOM}timeline:
  - {{ at: 2 turns, name: A, do: [] }}
  - {{ at: 1, name: B, do: [{{ inflict: {{ status: dentd, on: tanks }} }}] }}
  - {{ at: 1, name: C, do: [{{ use: {{ status: {{ ref: dented, fields: {{ multiplier: -2 }} }}, by: boss }} }}] }}
  - {{ at: 1, name: D, do: [{{ cast: {{ place: boss, hit: {{ damage: 1 }} }} }}] }}
  - {{ at: 1, name: E, do: [{{ cast: {{ place: boss, hit: {{ shape: {{ circle: {{ radius: -1 }} }} }} }} }}] }}
"
    ));
    assert_reported(
        &found,
        &[(12, "2 turns"), (13, "dented"), (14, "-2"), (15, "`shape`"), (16, "radius")],
    );
}

#[test]
fn a_marker_or_ring_that_cannot_be_drawn_is_refused() {
    let found = mistakes(
        "a: { class: Plain, look: { marker: sprad } }
b: { class: Plain, look: { extra: { ring: red } } }
c: { class: Plain, look: { extra: { rign: \"#ffffff\" } } }
",
    );
    assert_reported(&found, &[(1, "sprad"), (2, "red"), (3, "rign")]);

    let step = USE_RUST.replace("rust, duration: 5", "soot, look: { marker: sprad }");
    assert_reported(&mistakes(&format!("{ROOM}{step}")), &[(13, "sprad")]);
}

#[test]
fn an_encounter_with_a_repeated_key_or_no_text_is_still_checked_as_one() {
    let found = mistakes(&format!("{ROOM}timeline: []\ntimeline: []"));
    assert_reported(&found, &[(12, "given twice")]);

    let folder = folder("");
    write(&folder, "encounter.yaml", "");
    let error = raid::check(folder.path(), &[folder.path().join("encounter.yaml")]).unwrap_err();
    assert!(error.to_string().contains("needs `name`"), "{error}");
}

#[test]
fn an_aura_that_gives_an_aura_is_refused() {
    let found = mistakes("glow: { class: Aura, fields: { radius: 8, gives: glow } }");
    assert_eq!(found, ["in `glow`: an aura cannot give an aura, and `glow` is one"]);
}

#[test]
fn billions_of_stacks_do_not_stall_a_hit() {
    let folder = folder("");
    let shell = "shell: { class: Vulnerability, fields: { multiplier: 0.5 }, stacks: 4000000000 }";
    write(&folder, "statuses/new.yaml", &format!("{RUST}{shell}"));
    let mut raid = Raid::load(folder.path()).unwrap();
    raid.give(TANK, "shell");
    raid.give(TANK, "rust");
    raid.wait(3.0);
    assert_eq!(raid.health(TANK), 1000);
}
