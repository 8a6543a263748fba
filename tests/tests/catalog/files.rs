//! Files as people type and save them, limits, other formats, and reloading.

use crate::game::*;
use effect_core::prelude::*;

const CLEAN: &str = "\
burn:
  class: DamageOverTime
  fields:
    amount: 5
  duration: 12
  period: 1 turn
  tags: [Debuff]
";

#[test]
fn a_file_loads_the_same_however_it_was_saved_or_typed() {
    let clean = load(CLEAN).template("burn").unwrap();
    for variant in [
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}{CLEAN}"),
        format!("# Debuffs\n\n---\n{}...\n", CLEAN.replace('\n', "  # why\n\n")),
        CLEAN.replace("fields:", "fields: #add more") + "  immune: #none\n",
        CLEAN.trim_end().replace("  ", "    "),
        CLEAN.replace(": 5", ": \"5\"").replace("12", "'12'"),
        CLEAN.replace("12", "12s").replace("1 turn", "1 Turns"),
        CLEAN.replace("12", "12.0 Seconds").replace("[Debuff]", "Debuff"),
        format!(
            ".base: &base {{ duration: 12, period: 9 }}\n{}",
            CLEAN.replace("duration: 12", "<<: *base")
        ),
    ] {
        let catalog = load(&variant);
        assert_eq!((catalog.len(), catalog.get("burn")), (1, Some(&clean)), "{variant}");
    }
}

#[test]
fn an_empty_file_has_no_templates() {
    for text in ["", "\u{feff}", "\r\n\r\n", "# nothing yet\n", "---\n", "{}"] {
        assert!(load(text).is_empty());
    }
}

#[test]
fn a_scalar_is_read_as_the_field_wants_it_at_any_depth() {
    let read: Assorted = fields(
        "a:
  class: Assorted
  fields:
    label: 007
    flag: Yes
    small: 3.0
    pair: ['-1', \"2.5\"]
    delay: '2'
    weights: { 1: '0.5' }
    tagged: [{ kind: push, distance: '4', from: { x: '1', z: 2 } }]
    flat: { height: '1', x: '2', z: '3' }
    tree: { label: no, small: ' 0x10 ' }
    aliased: { colour: red }",
    );
    let expected = Assorted {
        label: "007".into(),
        flag: true,
        small: 3,
        pair: (-1, 2.5),
        delay: Some(secs(2)),
        weights: [("1".into(), 0.5)].into(),
        tagged: vec![Tagged::Push { distance: 4.0, from: Some(Point { x: 1.0, z: 2.0 }) }],
        flat: Some(Flat { height: 1.0, at: Point { x: 2.0, z: 3.0 } }),
        tree: Some(Box::new(Assorted { label: "no".into(), small: 16, ..Assorted::default() })),
        aliased: Some(Aliased { color: "red".into() }),
        ..Assorted::default()
    };
    assert_eq!(read, expected);
    let weak: Vulnerability =
        fields("a: { class: Weak, fields: { multiplier: 1, school: MAGIC } }");
    assert_eq!(weak.school, School::Magic);
}

#[test]
fn what_is_ambiguous_or_malformed_names_its_cause() {
    for (yaml, line, words) in [
        ("a:\n  class: Weak\n  fields:\n    multiplier: 1,5", 4, "with a point"),
        ("a: { class: Weak, fields: { multiplier: 1,5 } }", 1, "a comma ends a value"),
        ("a: { class: Weak, fields: { multiplier: 50% } }", 1, "must be a number, not `50%`"),
        ("a: { class: Weak, fields: { multiplier: nan } }", 1, "must be a number"),
        ("a: { class: Weak, fields: { multiplier: 1e60 } }", 1, "no larger than"),
        ("a: { class: Plain, duration: 1.5 turns }", 1, "whole numbers"),
        ("a: { class: Plain, stacks: 2.5 }", 1, "a whole number"),
        ("a:\n  class: Plain\n  duration:\n  stacks: 1", 3, "not empty"),
        ("a:\n  class: Plain\n  tags: Buff, Debuff", 3, "a list goes in brackets"),
        ("a:\n  class: Plain\n  stacks: 1\n  stacks: 2", 4, "`stacks` is given twice"),
        ("a:\n\tclass: Plain", 2, "indent with spaces"),
        ("a: { class: !Plain Plain }", 1, "YAML tags"),
        ("a: { class: Plain }\n---\nb: { class: Plain }", 3, "one YAML document"),
        ("a:\n  class:\u{a0}Plain\n  stacks: 1", 3, "no-break space"),
        ("a: *nowhere", 1, "needs a `&name` above it"),
        ("a:\n  class: Plain\n  look:\n    marker: #f80", 4, "write `\"#f80\"`"),
        ("a: { class: Plain, stacks: 2.000 }", 1, "could also mark thousands"),
        ("a: { class: Plain, tags: Frozen, freeze: false }", 1, "both given and taken away"),
        ("a: { class: Plain, without: Frozen, freeze: true }", 1, "both given and taken away"),
        ("a: { class: Assorted, fields: { tag: Debuf } }", 1, "did you mean `Debuff`?"),
        ("a:\n  look:\n    name: Curse: Doom", 3, "text that holds `: ` in quotes"),
        ("a:\n  look:\n    name: [old] Doom", 3, "text that starts with `[`"),
        ("a:\n  class: Plain\n  stacks:3\n", 3, "a colon and then a space"),
        ("a: Plain", 1, "a template is a map"),
        ("- a\n- b", 1, "this is a list"),
    ] {
        assert_mistakes(yaml, &[(line, words)]);
    }
}

#[test]
fn text_in_another_encoding_is_refused_with_the_fix() {
    let utf16: Vec<u8> = CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let marked = [&[0xff, 0xfe], &utf16[..]].concat();
    for (bytes, line) in [(&utf16[..], 1), (&marked, 1), (b"a:\n  look: { name: caf\xe9 }", 2)] {
        let error = Catalog::<Game>::builder().yaml_bytes("a.yaml", bytes).build().unwrap_err();
        assert_told(&error, &[(line, "save it as UTF-8")]);
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_mistakes(&"#".repeat((16 << 20) + 1), &[(0, "limit of 16 MiB")]);

    let nested = |depth| format!(".a: {}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(load(&nested(63)).is_empty());
    assert_mistakes(&nested(64), &[(1, "more than 64 deep")]);
    assert_mistakes(&nested(100_000), &[(1, "more than 64 deep")]);

    let aliases = |copies: usize, levels| {
        let level = |at| format!(".{at}: &{at} [{}]\n", format!("*{},", at - 1).repeat(copies));
        (1..levels).map(level).fold(".0: &0 x\n".to_owned(), |all, line| all + &line)
    };
    assert_mistakes(&aliases(10, 30), &[(7, "more than 1000000 values")]);
    assert_mistakes(&aliases(1, 100), &[(65, "more than 64 deep")]);
    assert_mistakes("a: &a [*a]", &[(1, "inside its own anchor")]);
}

#[test]
fn loading_allocates_in_proportion_to_the_number_of_templates() {
    let [few, many] = [100, 1000].map(|count| {
        let each = |at| {
            format!(
                "t{at}: {{ class: Bomb, fields: {{ then: [{{ ref: t0, stacks: {} }}] }} }}\n",
                at + 1
            )
        };
        let text: String = (0..count).map(each).collect();
        allocation_counter::measure(|| assert_eq!(load(&text).len(), count)).count_total
    });
    assert!(many < 11 * few, "{many} allocations after {few}");
}

#[test]
fn any_serde_format_can_supply_templates() {
    let json = serde_json::json!({
        "$schema": "catalog.schema.json",
        "bomb": { "class": "Bomb", "duration": 0.5, "fields": { "then": ["burn"] } },
    });
    let catalog =
        Catalog::<Game>::builder().data("json", &json).yaml("yaml", CLEAN).build().unwrap();
    assert_eq!((catalog.len(), catalog.get("bomb").unwrap().duration()), (2, secs(0.5)));

    let bad = serde_json::json!({ "a": { "class": "Plian" }, "b": { "class": "Plian" } });
    let error = Catalog::<Game>::builder().data("mod", bad).build().unwrap_err();
    assert_told(&error, &[(0, "mod: in `a`: unknown class"), (0, "mod: in `b`: unknown class")]);

    let twice = &mut serde_json::Deserializer::from_str(r#"{ "a": {}, "a": {} }"#);
    let error = Catalog::<Game>::builder().data("mod", twice).build().unwrap_err();
    assert_told(&error, &[(0, "`a` is given twice")]);
}

#[test]
fn a_file_that_is_not_there_is_told_beside_the_others_mistakes() {
    let root = folder("absent");
    std::fs::write(root.join("b.yaml"), "b: {}").unwrap();
    let error = Catalog::<Game>::load([root.join("a.yaml"), root.join("b.yaml")]).unwrap_err();
    assert_told(&error, &[(0, "a.yaml: cannot be read"), (1, "`class` is missing")]);
}

#[test]
fn a_reload_changes_new_instances_and_a_bad_one_changes_nothing() {
    let path = folder("reload").join("debuffs.yaml");
    std::fs::write(&path, CLEAN).unwrap();
    let mut game = Game { catalog: Catalog::load([&path]).unwrap(), ..Game::default() };
    game.apply(0, "burn");

    std::fs::write(&path, CLEAN.replace(": 5", ": 8")).unwrap();
    game.catalog.reload().unwrap();
    game.apply(1, "burn");

    std::fs::write(&path, CLEAN.replace(": 5", ": lots")).unwrap();
    assert_told(&game.catalog.reload().unwrap_err(), &[(4, "`lots`")]);
    game.apply(2, "burn");

    (0..3).for_each(|entity| game.end_effect_turn(entity));
    assert_eq!(game.damage, [5, 8, 8, 0]);
}
