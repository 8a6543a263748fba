//! Overrides, and what they may not touch.

use crate::game::*;
use effect_core::IntoSpan;
use effect_core::prelude::*;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

const CATALOG: &str = "\
weak:
  class: Vulnerability
  fields: { multiplier: 1.5, school: magic }
  duration: 12
  tags: [Debuff]
  group: Sprinting
  look: { name: Weak, icon: weak.png, extra: { ring: red, sound: hiss } }
bomb:
  class: Bomb
  fields: { area: { donut: { inner: 2, outer: 5 } } }
";

fn resolve(reference: &str) -> Result<Template<Game>, effect_core::CatalogError> {
    let catalog = load(CATALOG);
    catalog.resolve(&catalog.read_yaml("fight.yaml", reference)?)
}

#[test]
fn overrides_change_what_they_name_and_keep_the_rest() {
    let weak = resolve(
        "{ ref: weak, duration: 8, stacks: 2, group: Buff, fields: { multiplier: 3 },
           look: { name: Weaker, extra: { ring: blue } } }",
    )
    .unwrap();
    assert_eq!((weak.id(), weak.duration(), weak.stacks()), ("weak", secs(8), 2));
    assert_eq!(weak.get(), Some(&Vulnerability { multiplier: 3.0, school: School::Magic }));
    assert_eq!((weak.title(), weak.look().icon()), ("Weaker", Some("weak.png")));
    assert_eq!(weak.look().extras().collect::<Vec<_>>(), [("ring", "blue"), ("sound", "hiss")]);
    assert!(weak.is::<Buff>() && !weak.is::<Sprinting>());
}

#[test]
fn a_field_is_replaced_whole() {
    let bomb = resolve("{ ref: bomb, fields: { area: { circle: { radius: 1 } } } }").unwrap();
    assert_eq!(bomb.get::<Bomb>().unwrap().area, Some(Area::Circle { radius: 1.0 }));
}

#[test]
fn resolving_leaves_the_catalog_as_it_was() {
    let catalog = load(CATALOG);
    let longer = catalog.resolve(&EffectRef::new("weak").with("duration", 99)).unwrap();
    assert_ne!(longer, catalog.template("weak").unwrap());
    assert_eq!(catalog.template("weak").unwrap(), load(CATALOG).template("weak").unwrap());
}

#[test]
fn what_is_locked_may_be_restated() {
    let restated =
        "{ ref: weak, class: Weak, slot: passive, tags: [Debuff, Multiplying], freeze: false }";
    assert_eq!(resolve(restated).unwrap(), resolve("weak").unwrap());
}

#[test]
fn what_is_locked_may_not_change() {
    for change in [
        "class: Plain",
        "class: Nothing",
        "slot: active",
        "tags: [Buff]",
        "tags: []",
        "without: Sprinting",
        "freeze: true",
        "disable_movement_inputs: true",
        "immune: Buff",
        "suppress: Buff",
        "scale_others: 2",
        "pause_others: true",
        "marker_of: bomb",
    ] {
        let error = resolve(&format!("ref: weak\n{change}")).unwrap_err();
        assert!(error.mistakes().len() == 1 && error.mistakes()[0].line() == Some(2), "{error}");
        let told = error.to_string();
        assert!(told.contains("cannot change") || told.contains("taken away"), "{told}");
    }
    assert_told(&resolve("{ ref: weak, tags: Debuf }").unwrap_err(), &[(1, "mean `Debuff`?")]);
}

#[test]
fn the_check_runs_after_the_merge() {
    let error = resolve("ref: weak\nfields:\n  multiplier: -1").unwrap_err();
    assert_told(&error, &[(3, "fight.yaml:3:15: `multiplier`: must not be negative")]);
}

#[test]
fn a_status_cannot_be_defined_in_place() {
    assert_told(&resolve("{ class: Plain, duration: 3 }").unwrap_err(), &[(1, "`ref` is missing")]);
}

#[test]
fn a_resolved_template_can_be_overridden_again() {
    let once = resolve("{ ref: weak, fields: { multiplier: 3 } }").unwrap();
    let rule = Stacking::merge(StackRule::Set, TimerRule::Keep).max(4);
    let again =
        EffectRef::new("weak").with("duration", turns(2).into_span()).with("stacking", rule);
    let twice = once.overridden(&again.with_field("school", School::Physical)).unwrap();
    assert_eq!((twice.duration(), twice.stacking()), (turns(2).into(), rule));
    assert_eq!(twice.get(), Some(&Vulnerability { multiplier: 3.0, school: School::Physical }));

    let negative = EffectRef::new("weak").with_field("multiplier", -1.0);
    assert_told(&once.overridden(&negative).unwrap_err(), &[(0, "must not be negative")]);
    assert_told(&once.overridden(&EffectRef::new("bomb")).unwrap_err(), &[(0, "are for `bomb`")]);
}

#[derive(Clone, Debug, PartialEq, serde::Serialize, Deserialize)]
struct Sight {
    range: Option<f32>,
    span: (f64, f64),
}

#[effect(passive, world = Game)]
impl Sight {}

#[test]
fn an_override_made_in_code_keeps_infinities_and_refuses_nan() {
    let catalog = load("sight: { class: Sight, fields: { range: 5, span: [0, 1] } }");
    let span = (f64::NEG_INFINITY, f64::INFINITY);
    let far = EffectRef::new("sight").with_field("range", f32::INFINITY).with_field("span", span);
    let expected = Sight { range: Some(f32::INFINITY), span };
    assert_eq!(catalog.resolve(&far).unwrap().get(), Some(&expected));

    let nan = EffectRef::new("sight").with_field("range", f32::NAN);
    assert_told(&catalog.resolve(&nan).unwrap_err(), &[(0, "must be a number, not `.nan`")]);
}

#[test]
fn templates_and_references_survive_json_and_postcard_with_no_catalog() {
    let text = "{ ref: weak, duration: 2 turns, fields: { multiplier: 0.1 }, look: { name: 007 } }";
    let saved = (resolve(text).unwrap(), load(CATALOG).read_yaml::<EffectRef>("", text).unwrap());
    type Both = (Template<Game>, EffectRef);
    let json: Both = serde_json::from_str(&serde_json::to_string(&saved).unwrap()).unwrap();
    let bytes = postcard::to_allocvec(&saved).unwrap();
    assert_eq!(json, saved);
    assert_eq!(postcard::from_bytes::<Both>(&bytes).unwrap(), saved);
    assert_eq!(postcard::to_allocvec(&json).unwrap(), bytes);
    assert_eq!((json.0.title(), json.0.get::<Vulnerability>().unwrap().multiplier), ("007", 0.1));
}

#[derive(Debug, Deserialize)]
struct Encounter {
    enrage: f32,
    steps: Vec<Tagged>,
    opener: Option<EffectRef>,
}

#[test]
fn a_games_own_file_is_read_as_leniently_as_a_catalog() {
    let text = "enrage: '90'\nopener: weak\nsteps: [{ kind: push, distance: '2' }]";
    let fight: Encounter = load(CATALOG).read_yaml("fight.yaml", text).unwrap();
    assert_eq!((fight.enrage, fight.opener), (90.0, Some(EffectRef::new("weak"))));
    assert_eq!(fight.steps, [Tagged::Push { distance: 2.0, from: None }]);
}

#[test]
fn mistakes_in_a_games_own_file_have_their_lines() {
    let text = "\
enrage: soon
opener: waek
steps:
  - { kind: apply, status: weak }
  - kind: apply
    status:
      ref: weak
      duraton: 3
  - kind: push
    distance: far
  - { kind: apply, status: bmob }
extra: 1
";
    assert_told(
        &load(CATALOG).read_yaml::<Encounter>("fight.yaml", text).unwrap_err(),
        &[
            (1, "`enrage` must be a number"),
            (2, "did you mean `weak`?"),
            (8, "did you mean `duration`?"),
            (10, "`distance` must be a number, not `far`"),
            (11, "did you mean `bomb`?"),
            (12, "unknown key `extra`"),
        ],
    );
}

#[test]
fn a_long_file_of_tagged_steps_is_checked_to_its_end() {
    let step = "- { kind: push, distance: '1', from: { x: 0, z: 0 } }\n";
    let catalog = load(CATALOG);
    let long = step.repeat(5000);
    assert_eq!(catalog.read_yaml::<Vec<Tagged>>("", &long).unwrap().len(), 5000);

    // `distance` is a key of another variant, and `y` of none.
    let last = "- { kind: apply, status: weak, distance: 1 }\n- { kind: push, distance: 1, from: { x: 0, z: 0, y: 0 } }";
    let error = catalog.read_yaml::<Vec<Tagged>>("", &(long + last)).unwrap_err();
    assert_told(&error, &[(5001, "unknown key `distance`"), (5002, "unknown key `y`")]);
}

#[test]
fn a_file_is_read_a_few_times_however_many_entries_it_has() {
    static READS: AtomicUsize = AtomicUsize::new(0);

    fn counted<'de, D: serde::Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
        READS.fetch_add(1, Ordering::Relaxed);
        u8::deserialize(from)
    }

    #[derive(Deserialize)]
    #[expect(dead_code)]
    struct File {
        #[serde(deserialize_with = "counted")]
        version: u8,
        tagged: BTreeMap<String, Tagged>,
        untagged: Vec<Either>,
        free: serde_json::Value,
    }

    let each = |entry: &str| (0..300).map(|at| entry.replace('#', &at.to_string())).collect();
    let [tagged, untagged, free]: [String; 3] =
        ["t#: { kind: push, distance: # },", "{ a: 1 },", "f#: { a: # },"].map(each);
    let text =
        format!("version: 1\ntagged: {{{tagged}}}\nuntagged: [{untagged}]\nfree: {{{free}}}");
    load("").read_yaml::<File>("", &text).unwrap();
    assert!(READS.load(Ordering::Relaxed) < 10, "{READS:?}");
}

#[test]
fn an_unknown_key_is_told_in_content_that_comes_before_its_tag() {
    #[derive(Debug, Deserialize)]
    #[serde(tag = "kind", content = "with")]
    #[expect(dead_code)]
    enum Step {
        Walk(Point),
    }

    let text = "{ with: { x: 1, y: 2, z: 3 }, kind: Walk }";
    assert_told(&load("").read_yaml::<Step>("", text).unwrap_err(), &[(1, "unknown key `y`")]);
}

#[test]
fn quotes_are_dropped_only_where_a_number_is_wanted() {
    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(tag = "kind")]
    enum Step {
        Say { text: String, after: f32 },
        Pause { text: Option<String> },
    }

    let read = |text| load("").read_yaml::<Vec<Step>>("", text);
    let said = read("[{ kind: Say, text: '1', after: '2' }]").unwrap();
    assert_eq!(said, [Step::Say { text: "1".into(), after: 2.0 }]);
    let error =
        read("- { kind: Say, text: a, after: 2 }\n- { kind: Pause, after: 2 }").unwrap_err();
    assert_told(&error, &[(2, "unknown key `after`")]);
}
