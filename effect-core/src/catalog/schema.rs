//! The JSON Schema of a catalog file.

use super::options::{KEYS, Key, Mode, Rule, Slot};
use super::trace::{self, definition};
use crate::model::look::Look;
use crate::model::outcome::MAX_TIME_SCALE;
use crate::registry::Registry;
use crate::table::class::ClassInfo;
use crate::table::world::EffectWorld;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

const NUMBER: &str = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?";

pub(super) fn of<W: EffectWorld>(registry: &Registry<W>) -> Value {
    let classes = || registry.classes().filter(|class| class.0.codec.read.is_some());
    let tags = |wanted: &dyn Fn(bool) -> bool| -> Vec<_> {
        registry.tags().filter(|tag| wanted(tag.0.unit)).map(|tag| tag.name()).collect()
    };
    let described = |key: &Key| json!({ "description": key.help, "allOf": [option(key.name)] });
    let options: Map<_, _> = KEYS.iter().map(|key| (key.name.into(), described(key))).collect();
    let mut overrides = options.clone();
    overrides.remove("marker_of");
    overrides.insert("ref".into(), definition("id"));

    let units = r"s|secs?|seconds?|ms|ticks?|turns?( +at +start| +of +source){0,2}";
    let (units, forever) = (any_case(units), any_case("forever"));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Effect catalog",
        "type": ["object", "null"],
        "patternProperties": { r"^(\.|\$schema$)": true },
        "additionalProperties": definition("template"),
        "definitions": {
            "template": {
                "type": "object", "properties": options, "additionalProperties": false,
                "oneOf": [{ "required": ["class"] }, { "required": ["marker_of"] }],
                "allOf": classes().map(|class| demands(class.0)).collect::<Vec<_>>(),
            },
            "reference": { "anyOf": [definition("id"), {
                "type": "object", "properties": overrides, "required": ["ref"],
                "additionalProperties": false,
            }] },
            "id": { "description": "The id of a template.", "type": ["string", "number"] },
            "class": { "enum": classes().map(|class| class.name()).collect::<Vec<_>>() },
            "tag": { "enum": tags(&|_| true) },
            "unit_tag": { "enum": tags(&|unit| unit) },
            "number": { "type": ["number", "string"], "pattern": format!(r"^\s*{NUMBER}\s*$") },
            "flag": { "type": ["boolean", "string"], "pattern": any_case("^(true|false|yes|no|on|off)$") },
            "span": {
                "type": ["number", "string"],
                "pattern": format!(r"^\s*({NUMBER} *({units})?|{forever})\s*$"),
                "examples": [12, "10 ticks", "2 turns", "forever"],
            },
        },
    })
}

/// A schema's patterns have no flag for this.
fn any_case(pattern: &str) -> String {
    let each = |letter: char| match letter {
        'a'..='z' => format!("[{letter}{}]", letter.to_ascii_uppercase()),
        _ => letter.into(),
    };
    pattern.chars().map(each).collect()
}

fn traced<T: DeserializeOwned + Send + Sync + 'static>() -> Value {
    trace::schema(trace::reader_of::<T>())
}

fn option(key: &str) -> Value {
    let several = |what| json!({ "anyOf": [definition(what), { "type": ["array", "null"], "items": definition(what) }] });
    let positive = |schema| json!({ "allOf": [schema], "exclusiveMinimum": 0 });
    let scale = json!({ "allOf": [definition("number")], "minimum": 0, "maximum": MAX_TIME_SCALE });
    match key {
        "class" => definition("class"),
        "marker_of" => definition("id"),
        "slot" => traced::<Slot>(),
        "duration" | "period" | "decay" | "linger" => positive(definition("span")),
        "stacks" => positive(traced::<u32>()),
        "stacking" => json!({ "anyOf": [traced::<Mode>(), traced::<Rule>()] }),
        "tags" | "immune" | "suppress" => several("tag"),
        "group" | "without" => several("unit_tag"),
        "freeze" | "disable_movement_inputs" => definition("flag"),
        "priority" => traced::<i32>(),
        "time_scale" => scale,
        "scale_others" => json!({ "anyOf": [scale, {
            "type": "object", "propertyNames": definition("tag"), "additionalProperties": scale,
        }] }),
        "pause_others" => json!({ "anyOf": [definition("flag"), several("tag")] }),
        "look" => traced::<Look>(),
        _ => json!({}),
    }
}

/// What a template of this class must and must not have.
fn demands<W: EffectWorld>(class: &ClassInfo<W>) -> Value {
    let fields = class.codec.read.map_or(json!({}), trace::schema);
    let required = [
        ("fields", fields["type"] == "object"),
        ("slot", class.active && class.passive),
        ("period", class.shape.has_periodic && class.preset.spec.period.is_none()),
    ];
    let slots = [("active", class.active), ("passive", class.passive)];
    let those = |all: &[(&'static str, bool)]| -> Vec<_> {
        all.iter().filter_map(|&(name, is)| is.then_some(name)).collect()
    };
    json!({
        "if": { "properties": { "class": { "const": class.shape.name } }, "required": ["class"] },
        "then": {
            "required": those(&required),
            "properties": {
                "fields": fields, "slot": { "enum": those(&slots) },
                "period": class.shape.has_periodic,
            },
        },
    })
}
