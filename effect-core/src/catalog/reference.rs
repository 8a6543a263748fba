//! A template named from elsewhere, with overrides.

use super::node::{Node, Place, PlaceKey, Value};
use crate::model::Map;
use serde::de::{self, Expected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::RefCell;
use std::fmt::{self, Debug};

/// Names a template, and what is to differ from it: `burn`, or `{ ref: burn, duration: 8 }`.
///
/// It can be a field of a class, where it links one template to another, or of anything else that a
/// game reads with serde. [`Catalog::resolve`](super::Catalog::resolve) makes it a template.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct EffectRef {
    pub(super) id: Node,
    /// A map.
    pub(super) overrides: Node,
}

impl EffectRef {
    /// The template as it is.
    pub fn new(id: &str) -> Self {
        let nowhere = &Place::default();
        EffectRef { id: Node::string(id, nowhere), overrides: Node::map([], nowhere) }
    }

    /// The id of the template.
    pub fn id(&self) -> &str {
        self.id.name()
    }

    /// Overrides an option, as `option: value` would in a file. Resolving checks both.
    ///
    /// # Panics
    /// If `value` cannot be serialised as JSON.
    #[must_use]
    #[track_caller]
    pub fn with(self, option: &str, value: impl Serialize) -> Self {
        let nowhere = &Place::default();
        let value = Node::of(value, nowhere).expect("an override must be serialisable as JSON");
        EffectRef { overrides: self.overrides.with(&Node::string(option, nowhere), value), ..self }
    }

    /// Overrides one field of the class, and keeps the others.
    ///
    /// # Panics
    /// If `value` cannot be serialised as JSON.
    #[must_use]
    #[track_caller]
    pub fn with_field(self, field: &str, value: impl Serialize) -> Self {
        let nowhere = &Place::default();
        let value = Node::of(value, nowhere).expect("a field must be serialisable as JSON");
        let fields = self.overrides.get("fields").cloned().unwrap_or_default();
        let fields = fields.with(&Node::string(field, nowhere), value);
        EffectRef {
            overrides: self.overrides.with(&Node::string("fields", nowhere), fields),
            ..self
        }
    }

    /// Equal for the same reference, written in the same place.
    pub(super) fn key(&self) -> (PlaceKey, EffectRef) {
        (self.id.place.key(), self.clone())
    }

    pub(super) fn is_plain(&self) -> bool {
        self.overrides.entries().is_empty()
    }

    fn from_node(node: &Node) -> Result<EffectRef, String> {
        let id = match node.value {
            Value::Map(_) => node.get("ref").ok_or(NOT_INLINE)?,
            _ => node,
        };
        match id.text() {
            Some(_) => Ok(EffectRef { id: id.clone(), overrides: node.without("ref") }),
            None => Err(format!("this must be the id of a template, not {}", id.describe())),
        }
    }

    fn to_node(&self) -> Node {
        let key = Node::string("ref", &self.id.place);
        let entries = [(key, self.id.clone())].into_iter().chain(self.overrides.entries().to_vec());
        if self.is_plain() { self.id.clone() } else { Node::map(entries, &self.overrides.place) }
    }

    /// Finds where this was written, if it lost its place on the way through serde.
    fn located(&self, among: &Map<&Node, &Node>) -> Option<EffectRef> {
        let written = self.to_node();
        if let Some(node) = among.get(&written) {
            return EffectRef::from_node(node).ok();
        }
        let place = &among.get(&self.id)?.place;
        EffectRef::from_node(&Node::of(written, place).ok()?).ok()
    }
}

const NOT_INLINE: &str = "`ref` is missing: a status is not defined in place, so put it in a \
                          catalog file and write `{ ref: its_id }` here";

impl Debug for EffectRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_node().fmt(f)
    }
}

impl Serialize for EffectRef {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.to_node().serialize(to)
    }
}

/// What the visitor of a reference says that it expects, by which this crate's readers know it.
pub(super) const EXPECTING: &str = "the id of a template, or a map with `ref`";

pub(super) fn is_wanted_by(visitor: &dyn Expected) -> bool {
    visitor.to_string() == EXPECTING
}

/// Serde has no way to pass a place down to a value, or to pass word of a reference up through a
/// game's types. While a catalog reads a value, both go through here.
#[derive(Default)]
struct Reading {
    handed: Option<Node>,
    /// With whether each knows its place.
    links: Vec<(EffectRef, bool)>,
}

thread_local! {
    static READING: RefCell<Option<Reading>> = const { RefCell::new(None) };
}

/// Gives the reference that is being deserialised its node, places and all.
pub(super) fn hand_over(node: &Node) {
    READING.with_borrow_mut(|reading| {
        reading.iter_mut().for_each(|it| it.handed = Some(node.clone()))
    });
}

/// The references that were deserialised while one value was read, each once.
#[derive(Default)]
pub(super) struct Links {
    all: Vec<(EffectRef, bool)>,
    known: Map<(PlaceKey, EffectRef), ()>,
}

impl Links {
    pub(super) fn gather<R>(&mut self, read: impl FnOnce() -> R) -> R {
        struct Restore(Option<Reading>);

        impl Drop for Restore {
            fn drop(&mut self) {
                READING.set(self.0.take());
            }
        }

        let _outer = Restore(READING.replace(Some(Reading::default())));
        let result = read();
        let met = READING.take().unwrap_or_default().links.into_iter();
        self.all.extend(met.filter(|(link, _)| self.known.insert(link.key(), ()).is_none()));
        result
    }

    /// Those that are written in `root`, which leaves out stand-ins.
    pub(super) fn written_in(self, root: &Node) -> impl Iterator<Item = EffectRef> {
        let mut first = Map::default();
        if self.all.iter().any(|&(_, placed)| !placed) {
            for node in root.all().filter(|it| it.text().is_some() || it.get("ref").is_some()) {
                first.entry(node).or_insert(node);
            }
        }
        let links = self.all.into_iter();
        links.filter_map(
            move |(link, placed)| if placed { Some(link) } else { link.located(&first) },
        )
    }
}

impl<'de> Deserialize<'de> for EffectRef {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<EffectRef, D::Error> {
        let node = Node::load(from, EXPECTING)?;
        READING.with_borrow_mut(|reading| {
            let handed = reading.as_mut().and_then(|reading| reading.handed.take());
            let link = EffectRef::from_node(handed.as_ref().unwrap_or(&node));
            if let (Some(reading), Ok(link)) = (reading, &link) {
                reading.links.push((link.clone(), handed.is_some()));
            }
            link.map_err(de::Error::custom)
        })
    }
}
