//! The JSON Schema agrees with the loader.

use crate::game::*;
use effect_core::prelude::*;
use serde_json::Value;
use std::sync::LazyLock;

pub fn schema_verdict(yaml: &str) -> Result<(), String> {
    static SCHEMA: LazyLock<(boon::Schemas, boon::SchemaIndex)> = LazyLock::new(|| {
        let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
        let schema = serde_json::from_str(&Catalog::<Game>::json_schema().unwrap()).unwrap();
        compiler.add_resource("urn:catalog", schema).unwrap();
        let index = compiler.compile("urn:catalog", &mut schemas).unwrap();
        (schemas, index)
    });
    let file: Value = serde_saphyr::from_str(yaml).unwrap();
    SCHEMA.0.validate(&file, SCHEMA.1).map_err(|error| format!("{error:#}"))
}

const GOOD: &str = "\
.shared: { anything: 1 }
weak:
  class: Vulnerability
  fields: { multiplier: '1.5', school: magic }
  duration: 2 Turns at start of source
  stacks: 2
  stacking: { mode: merge, stacks: add, timer: keep, max: 5, per_source: true }
  tags: [Debuff, Multiplying]
  look: { name: Weak, priority: -1, visible: false, extra: { scale: 2 } }
burn: { class: DamageOverTime, fields: { amount: 3 }, period: 0.5s, decay: 10 ticks, linger: forever }
fake: { marker_of: burn, duration: 4 }
stun: { class: Stun, slot: active, priority: 2, freeze: false, stacking: replace, without: Debuff }
stop: { class: Plain, pause_others: [Buff], scale_others: { Debuff: 0.5 }, time_scale: 2, group: Sprinting }
ward: { class: Dash, fields: {}, immune: AnyActive, suppress: [Multiplying], pause_others: true }
grit: { class: Diminishing, fields: { tag: Debuff, steps: [100, 10], reset: 3 s } }
bomb:
  class: Bomb
  fields:
    area: { polygon: [{ x: 0, z: 1 }] }
    then: [burn, { ref: weak, duration: 8, fields: { multiplier: 3 } }]
doom: { class: Bomb, fields: { area: everywhere } }
rest:
  class: Assorted
  fields:
    pair: [1, 2.5]
    weights: { head: 2 }
    tagged: [{ kind: push, distance: 1 }, { kind: apply, status: doom }]
    flat: { height: 1, x: 2, z: 3 }
    tree: { tree: { small: 1 } }
    aliased: { colour: red }
";

#[test]
fn the_schema_accepts_what_loads() {
    for yaml in [GOOD, "{}"] {
        load(yaml);
        schema_verdict(yaml).unwrap();
    }
}

#[test]
fn the_schema_rejects_what_does_not_load() {
    for template in [
        "duration: 1",
        "class: Plian",
        "class: Warmth",
        "class: Plain, marker_of: a",
        "class: Plain, duraton: 1",
        "class: Plain, duration: 0",
        "class: Plain, duration: 2 weeks",
        "class: Plain, period: 1",
        "class: Plain, stacks: 0",
        "class: Plain, stacking: stack",
        "class: Plain, stacking: { max: 2 }",
        "class: Plain, tags: [Debuf]",
        "class: Plain, group: AnyActive",
        "class: Plain, time_scale: -1",
        "class: Plain, scale_others: { Debuf: 1 }",
        "class: Plain, freeze: perhaps",
        "class: Plain, slot: active",
        "class: Plain, look: { icn: a }",
        "class: Plain, fields: { size: 1 }",
        "class: Stun",
        "class: Vulnerability",
        "class: Vulnerability, fields: { school: magic }",
        "class: Vulnerability, fields: { multiplier: lots }",
        "class: Vulnerability, fields: { multiplier: 1, school: fire }",
        "class: DamageOverTime, fields: { amount: 1 }",
        "class: DamageOverTime, fields: { amount: -1 }, period: 1",
        "class: Bomb, fields: { area: { donut: { inner: 1 } } }",
        "class: Bomb, fields: { area: { polygon: [{ x: 0, z: 0, w: 0 }] } }",
        "class: Bomb, fields: { then: [{ class: Plain }] }",
        "class: Bomb, fields: { then: [{ ref: a, duraton: 1 }] }",
        "class: Assorted, fields: { pair: [1, x] }",
        "class: Assorted, fields: { small: 256 }",
        "class: Assorted, fields: { delay: soon }",
        "class: Assorted, fields: { weights: { head: heavy } }",
    ] {
        let yaml = format!("a: {{ {template} }}");
        assert!(Catalog::<Game>::from_yaml(&yaml).is_err(), "the loader accepts {yaml}");
        assert!(schema_verdict(&yaml).is_err(), "the schema accepts {yaml}");
    }
}

#[test]
fn a_damaged_file_loads_or_has_a_mistake_with_a_line() {
    const PIECES: [&str; 14] =
        ["", "", "~", "[]", "{}", "x", "-1", "'2'", "é", "\n", ",", "&a ", "*a", "[[1]]"];
    let words: Vec<_> = GOOD.split_inclusive([' ', ':', ',', '\n']).collect();
    let (mut random, mut refused) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..1500 {
        let mut words = words.clone();
        let mut replaced = String::new();
        let at = random.usize(..words.len());
        let end = words[at].trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
        replaced.extend([PIECES[random.usize(..PIECES.len())], end]);
        words[at] = &replaced;
        let (one, other) = (random.usize(..words.len()), random.usize(..words.len()));
        if random.bool() && words[one].chars().last() == words[other].chars().last() {
            words.swap(one, other);
        }
        let yaml = words.concat();
        if let Err(error) = Catalog::<Game>::from_yaml(&yaml) {
            let placed =
                error.mistakes().iter().all(|it| it.line().is_some() && it.text().is_some());
            assert!(placed && !error.mistakes().is_empty(), "{yaml}\n{error}");
            refused += 1;
        }
    }
    assert!((500..1500).contains(&refused), "{refused}");
}
