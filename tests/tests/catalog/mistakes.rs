//! Every mistake is told once, at its line.

use crate::game::*;
use effect_core::prelude::*;

const FIVE: &str = "\
burn:
  class: DamageOverTme
weak:
  class: Vulnerability
  fields:
    multiplier: -2
  duraton: 12
  tags: [Debuf]
bomb:
  class: Bomb
  fields:
    then: [weka]
";

#[test]
fn five_different_mistakes_give_five_errors_at_their_lines() {
    assert_mistakes(
        FIVE,
        &[
            (2, "unknown class `DamageOverTme`; did you mean `DamageOverTime`?"),
            (6, "`multiplier`: must not be negative"),
            (7, "unknown option `duraton`; did you mean `duration`?"),
            (8, "unknown tag `Debuf`; did you mean `Debuff`?"),
            (12, "unknown template `weka`; did you mean `weak`?"),
        ],
    );
}

#[test]
fn a_mistake_has_its_file_place_text_and_suggestion() {
    let error = Catalog::<Game>::builder().yaml("debuffs.yaml", FIVE).build().unwrap_err();
    let mistake = &error.mistakes()[3];
    assert_eq!(
        (mistake.file(), mistake.column(), mistake.template(), mistake.suggestion()),
        (Some("debuffs.yaml"), Some(10), Some("weak"), Some("Debuff"))
    );
    assert_eq!(
        mistake.to_string(),
        "debuffs.yaml:8:10: in `weak`: unknown tag `Debuf`; did you mean `Debuff`?\n    8 | tags: [Debuf]"
    );
}

#[test]
fn every_mistake_among_the_fields_of_one_template_is_told() {
    assert_mistakes(
        "a:
  class: Assorted
  fields:
    tag: Nothing
    flag: maybe
    small: 300
    delay: soon
    pair: [1, 2, 3]
    weights: { head: heavy, foot: 1 }
    tree: { label: [] , lable: x }
    label:",
        &[
            (4, "unknown tag `Nothing`"),
            (5, "`flag` must be `true` or `false`, not `maybe`"),
            (6, "`small` must be a whole number from 0 to 255, not `300`"),
            (7, "\"soon\" is not a span"),
            (8, "`pair` must be a list of 2"),
            (9, "`head` must be a number, not `heavy`"),
            (10, "`label` must be text, not a list"),
            (10, "unknown key `lable`; did you mean `label`?"),
            (11, "`label` must be text, not empty"),
        ],
    );
}

#[test]
fn every_missing_field_is_told_but_not_one_that_is_misspelt() {
    assert_mistakes(
        "a: { class: Bomb, fields: { area: { donut: {} } } }
b: { class: Bomb, fields: { area: { circle: { radus: 1 } } } }
c: { class: Vulnerability }
d: { clas: Plain }
e: { class: DamageOverTime, feilds: { amount: 1 }, peroid: 1 }
f: { class: Bomb, fields: { area: { donut: 3 }, then: 4 } }",
        &[
            (1, "`donut` needs `inner`"),
            (1, "`donut` needs `outer`"),
            (2, "did you mean `radius`?"),
            (3, "`fields` needs `multiplier`"),
            (4, "did you mean `class`?"),
            (5, "did you mean `fields`?"),
            (5, "did you mean `period`?"),
            (6, "`donut` must be a map, not `3`"),
            (6, "`then` must be a list, not `4`"),
        ],
    );
}

#[test]
fn an_unknown_key_is_told_at_any_depth_and_in_any_kind_of_struct() {
    assert_mistakes(
        "a: { class: Plain, fields: { size: 1 } }
b: { class: Dash, fields: { size: 1 } }
c: { class: Bomb, fields: { area: { polygon: [{ x: 0, z: 0, y: 1 }] } } }
d: { class: Assorted, fields: { tagged: [{ kind: push, distance: 1, force: 2 }] } }
e: { class: Assorted, fields: { tagged: [{ kind: push, distance: 1, from: { x: 0, z: 0, w: 0 } }] } }
f: { class: Assorted, fields: { flat: { height: 1, x: 0, z: 0, depth: 2 } } }
g: { class: Plain, look: { icn: a.png } }
h: { class: Plain, stacking: { mode: merge, cap: 3 } }",
        &[
            (1, "unknown key `size`"),
            (2, "unknown key `size`"),
            (3, "unknown key `y`"),
            (4, "unknown key `force`"),
            (5, "unknown key `w`"),
            (6, "unknown key `depth`"),
            (7, "did you mean `icon`?"),
            (8, "unknown key `cap`"),
        ],
    );
}

#[test]
fn keys_that_only_one_variant_of_an_untagged_enum_reads_are_not_unknown() {
    let read: Assorted = fields("a: { class: Assorted, fields: { either: { a: 1, b: 2 } } }");
    assert_eq!(read.either, Some(Either::Both { a: 1, b: 2 }));
}

#[test]
fn a_key_in_the_wrong_place_is_sent_to_the_right_one() {
    assert_mistakes(
        "a: { class: Vulnerability, multiplier: 2 }
b: { class: Plain, icon: b.png }
c: { class: Plain, order: 3 }
d: { class: Stun, active: true }",
        &[
            (1, "`multiplier` belongs under `fields`"),
            (2, "`icon` belongs under `look`"),
            (3, "`order` is the same for a whole class"),
            (4, "`slot: active`"),
        ],
    );
}

#[test]
fn options_that_an_attach_would_refuse_are_refused_at_load() {
    assert_mistakes(
        "a:
  class: Plain
  duration: 0
  period: 1
  decay: 0.001
  linger: -1
  stacks: 0
  stacking: { mode: replace, max: 2 }
  priority: 1
  time_scale: -1
  scale_others: { Buff: 1e9 }
  tags: [AnyActive, Buff]
  without: Buff
b: { class: DamageOverTime, fields: { amount: 1 } }
c: { class: Stun }
d: { class: Dash, slot: passive }
e: { class: Plain, stacking: { mode: separate, timer: keep } }",
        &[
            (3, "duration is not positive"),
            (4, "takes no `period`"),
            (5, "decay is shorter than one tick"),
            (6, "linger is not positive"),
            (7, "stacks is zero"),
            (8, "takes no `max`"),
            (9, "only an active effect can have a priority"),
            (10, "a time scale must be"),
            (11, "a time scale must be"),
            (12, "`AnyActive` comes with a class or a slot"),
            (13, "both given and taken away"),
            (14, "needs a `period`"),
            (15, "add `slot: active` or `slot: passive`"),
            (16, "`Dash` can only be active"),
            (17, "need `mode: merge`"),
        ],
    );
}

#[test]
fn spans_are_checked_against_the_given_tick_rate() {
    let at = |hz| Catalog::<Game>::builder().hz(hz).yaml("", "a: { class: Plain, decay: 0.02 }");
    assert!(at(60).build().is_ok());
    assert_told(&at(30).build().unwrap_err(), &[(1, "shorter than one tick")]);
}

#[test]
fn a_check_points_at_a_nested_field() {
    assert_mistakes(
        "a:\n  class: Bomb\n  fields:\n    area:\n      donut:\n        outer: 2\n        inner: 3",
        &[(7, "`area.inner`: must be less than `outer`")],
    );
}

#[test]
fn a_misspelt_choice_gets_a_suggestion() {
    assert_mistakes(
        "a: { class: Vulnerability, fields: { multiplier: 1, school: magik } }
b: { class: Assorted, fields: { tagged: [{ kind: psuh }] } }
c: { class: Bomb, fields: { area: circle } }",
        &[
            (1, "did you mean `magic`?"),
            (2, "did you mean `push`?"),
            (3, "`circle` needs its values"),
        ],
    );
}

#[test]
fn a_repeated_id_names_both_places() {
    let builder = Catalog::<Game>::builder().yaml("one.yaml", "a: { class: Plain }");
    let two = "b: { class: Plain }\na: { class: Plain }\nb: { class: Plain }";
    assert_told(
        &builder.yaml("two.yaml", two).build().unwrap_err(),
        &[(2, "`a` is given twice, here and at one.yaml:1:1"), (3, "here and at two.yaml:1:1")],
    );
}

#[test]
fn a_class_without_serde_says_what_to_add() {
    assert_mistakes("a: { class: Warmth }", &[(1, "`#[derive(Deserialize)]`")]);
}

#[test]
fn a_mistake_that_an_alias_repeats_is_told_once() {
    assert_mistakes("a: &a { class: Plain, stacks: many }\nb: *a\nc: *a", &[(1, "`many`")]);
}

#[test]
fn control_characters_are_shown_escaped_and_long_lines_cut() {
    let yaml = format!("\"a\\e[2J\": {{ class: \"X\\n\\u202e\" }} # \u{202e} {}", "é".repeat(9000));
    let told = Catalog::<Game>::from_yaml(&yaml).unwrap_err().to_string();
    assert!(!told.contains(['\x1b', '\u{202e}']) && told.lines().count() == 2, "{told}");
    assert!(told.len() < 600);
}

#[test]
fn an_unknown_id_at_run_time_gets_a_suggestion() {
    let error = load("poison: { class: Plain }").template("posion").unwrap_err();
    assert_eq!(error.to_string(), "unknown template `posion`; did you mean `poison`?");
    assert!(Catalog::<Game>::default().template("poison").is_err());
}
