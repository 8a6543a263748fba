//! The JSON Schema of a type, learnt by watching what its `Deserialize` asks for.
//!
//! Where a type does not tell, as with an untagged enum, the schema accepts anything.

use super::probe::{Asked, Names, Probe, Step};
use super::reader::Error;
use super::reference;
use crate::model::span::Span;
use crate::table::codec::Read;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use std::cell::Cell;

/// Ends the tracing of a type that holds itself with no name in between.
const MAX_STEPS: usize = 24;

pub(super) fn reader_of<T: DeserializeOwned + Send + Sync + 'static>() -> Read {
    |from| Ok(Box::new(erased_serde::deserialize::<T>(from)?))
}

fn ask(read: Read, path: &[Step]) -> Option<Asked> {
    let answer = Cell::new(None);
    // The probe stops with an error once it has its answer.
    let _ = read(&mut <dyn erased_serde::Deserializer>::erase(Probe::Walk(path, &answer)));
    answer.take()
}

pub(super) fn field_names(read: Read) -> Names {
    if let Some(Asked::Struct(_, fields)) = ask(read, &[]) { fields } else { &[] }
}

pub(super) fn schema(read: Read) -> Value {
    Tracer { read, path: Vec::new(), inside: Vec::new() }.here()
}

pub(super) fn definition(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

struct Tracer {
    read: Read,
    path: Vec<Step>,
    /// The named types around this point.
    inside: Vec<&'static str>,
}

impl Tracer {
    fn at<T>(&mut self, step: Step, look: impl FnOnce(&mut Self) -> T) -> T {
        self.path.push(step);
        let found = look(self);
        self.path.pop();
        found
    }

    fn inner(&mut self) -> Value {
        self.at(Step::Item(0), Self::here)
    }

    fn named(&mut self, name: &'static str, trace: impl FnOnce(&mut Self) -> Value) -> Value {
        if !name.is_empty() && self.inside.contains(&name) {
            return json!({});
        }
        self.inside.push(name);
        let schema = trace(self);
        self.inside.pop();
        schema
    }

    fn here(&mut self) -> Value {
        match ask(self.read, &self.path).filter(|_| self.path.len() < MAX_STEPS) {
            Some(Asked::Bool) => definition("flag"),
            Some(Asked::Float) => definition("number"),
            Some(Asked::Text) => json!({ "type": ["string", "number", "boolean"] }),
            Some(Asked::Integer(min, max)) => json!({
                "type": ["integer", "string"], "minimum": min, "maximum": max,
                "pattern": r"^\s*([-+]?[0-9]+(\.0*)?|0x[0-9a-fA-F]+)\s*$",
            }),
            Some(Asked::Unit) => json!({ "type": ["object", "null"], "maxProperties": 0 }),
            Some(Asked::Optional) => json!({ "anyOf": [self.inner(), { "type": "null" }] }),
            Some(Asked::List) => json!({ "type": ["array", "null"], "items": self.inner() }),
            Some(Asked::Map) => {
                json!({ "type": ["object", "null"], "additionalProperties": self.inner() })
            }
            Some(Asked::Tuple(len)) => {
                let items: Vec<_> =
                    (0..len).map(|at| self.at(Step::Item(at), Self::here)).collect();
                json!({ "type": "array", "items": items, "minItems": len, "maxItems": len })
            }
            Some(Asked::Newtype(name)) => self.named(name, Self::inner),
            Some(Asked::Struct(name, fields)) => self.named(name, |this| this.structure(fields)),
            Some(Asked::Enum(name, variants)) => self.named(name, |this| this.choice(variants)),
            Some(Asked::Any(wanted)) if wanted == reference::EXPECTING => definition("reference"),
            Some(Asked::Any(wanted)) => match ask(reader_of::<Span>(), &[]) {
                Some(Asked::Any(span)) if span == wanted => definition("span"),
                _ => json!({}),
            },
            Some(Asked::Verdict(_)) | None => json!({}),
        }
    }

    /// What the struct here says when it is given only these fields.
    fn verdict(&mut self, given: Vec<&'static str>) -> Option<Error> {
        match self.at(Step::Only(given), |this| ask(this.read, &this.path))? {
            Asked::Verdict(error) => error,
            _ => None,
        }
    }

    fn structure(&mut self, fields: Names) -> Value {
        let mut required = Vec::new();
        while let Some(Error::Missing(field)) = self.verdict(required.clone())
            && !required.contains(&field)
        {
            required.push(field);
        }
        let kinds = if required.is_empty() { json!(["object", "null"]) } else { json!("object") };
        // Any of its aliases will do for a field, so one that has some is left to the loader.
        required.retain(|&field| {
            !fields.iter().filter(|&&other| other != field).any(|&other| {
                let verdict = self.verdict(vec![field, other]);
                matches!(verdict, Some(Error::Other(text)) if text.starts_with("duplicate field"))
            })
        });
        let each = |&field: &&'static str| (field.into(), self.at(Step::Named(field), Self::here));
        let properties: Map<_, _> = fields.iter().map(each).collect();
        json!({
            "type": kinds, "properties": properties, "required": required,
            "additionalProperties": false,
        })
    }

    fn choice(&mut self, variants: Names) -> Value {
        let (mut bare, mut with_content) = (Vec::new(), Map::new());
        for &variant in variants {
            self.at(Step::Named(variant), |this| match ask(this.read, &this.path) {
                Some(Asked::Unit) => bare.push(variant),
                _ => drop(with_content.insert(variant.into(), this.here())),
            });
        }
        let one_key = json!({
            "type": "object", "properties": with_content, "additionalProperties": false,
            "minProperties": 1, "maxProperties": 1,
        });
        match (bare.is_empty(), with_content.is_empty()) {
            (true, _) => one_key,
            (false, true) => json!({ "enum": bare }),
            (false, false) => json!({ "anyOf": [{ "enum": bare }, one_key] }),
        }
    }
}
