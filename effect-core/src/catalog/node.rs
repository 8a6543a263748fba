//! Authored data as a tree that remembers where each value was written.

use crate::model::spelled::{Spelled, Spellings};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use smol_str::{SmolStr, ToSmolStr, format_smolstr};
use std::collections::BTreeMap;
use std::fmt::{self, Debug};
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

/// How deep lists and maps may nest.
pub(super) const MAX_NESTING: usize = 64;

/// The one key of a map that stands for an unquoted scalar such as `1.50` in a save. As a number it
/// would lose its spelling, and as text it would no longer be taken for a number.
const BARE: &str = "$bare";

/// A file, or whatever else data came from.
pub(super) struct Source {
    pub(super) name: String,
    pub(super) text: String,
}

/// Where something was written. Line 0 means that the format does not tell.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub(super) source: Option<Arc<Source>>,
    pub(super) line: u32,
    pub(super) column: u32,
    /// In bytes.
    pub(super) offset: u32,
}

pub(super) type PlaceKey = (Option<usize>, u32, u32);

impl Place {
    /// Somewhere in the source of this name.
    pub(super) fn within(name: &str, text: String) -> Place {
        Place { source: Some(Arc::new(Source { name: name.into(), text })), ..Place::default() }
    }

    /// Equal for equal places.
    pub(super) fn key(&self) -> PlaceKey {
        (self.source.as_ref().map(|source| Arc::as_ptr(source).addr()), self.line, self.column)
    }
}

/// A value and its place. Equality ignores places, quotes and the order of keys.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub(super) place: Place,
    pub(super) value: Value,
}

pub(super) type Entry = (Node, Node);

#[derive(Clone, Default)]
pub(super) enum Value {
    #[default]
    Null,
    /// Scalars stay text until a type asks for them, so `"3"` can be a number and `007` a name.
    Scalar {
        text: SmolStr,
        quoted: bool,
    },
    List(Arc<[Node]>),
    /// Its keys are distinct scalars.
    Map(Arc<[Entry]>),
}

/// What a scalar is taken for when no type says.
pub(super) enum Guess {
    Bool(bool),
    Unsigned(u64),
    Signed(i64),
    Float(f64),
}

impl Guess {
    pub(super) fn of(text: &str) -> Option<Guess> {
        match text {
            "true" | "True" | "TRUE" => Some(Guess::Bool(true)),
            "false" | "False" | "FALSE" => Some(Guess::Bool(false)),
            _ => (text.parse().ok().map(Guess::Unsigned))
                .or_else(|| text.parse().ok().map(Guess::Signed))
                .or_else(|| number(text).map(Guess::Float)),
        }
    }

    fn text(&self) -> SmolStr {
        match self {
            Guess::Bool(value) => value.to_smolstr(),
            Guess::Unsigned(value) => value.to_smolstr(),
            Guess::Signed(value) => value.to_smolstr(),
            Guess::Float(value) => format_smolstr!("{value:?}"),
        }
    }
}

/// The finite number that `text` spells.
pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl Node {
    pub(super) fn string(text: &str, place: &Place) -> Node {
        Node { place: place.clone(), value: Value::Scalar { text: text.into(), quoted: true } }
    }

    pub(super) fn map(entries: impl IntoIterator<Item = Entry>, place: &Place) -> Node {
        let entries: Arc<[Entry]> = entries.into_iter().collect();
        let value = match &*entries {
            [(key, value)] if key.name() == BARE && value.text().is_some() => {
                Value::Scalar { text: value.name().into(), quoted: false }
            }
            _ => Value::Map(entries),
        };
        Node { place: place.clone(), value }
    }

    /// Reads any self-describing format. Every node gets the one place.
    pub(super) fn read<'de, D: Deserializer<'de>>(
        from: D,
        place: &Place,
        expecting: &'static str,
    ) -> Result<Node, D::Error> {
        Seed { place, expecting, depth: 0 }.deserialize(from)
    }

    /// A Rust value, as it would be written in a file.
    pub(super) fn of(value: impl Serialize, place: &Place) -> Result<Node, serde_json::Error> {
        let value = Spelled(&value, &Spellings([".nan", ".inf", "-.inf"]));
        Node::read(serde_json::to_value(value)?, place, "a value")
    }

    pub(super) fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Scalar { text, .. } => Some(text),
            _ => None,
        }
    }

    /// Its text, for a node that is known to be a scalar, such as a key.
    pub(super) fn name(&self) -> &str {
        self.text().unwrap_or_default()
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self.value, Value::Null)
    }

    /// Whether it is a map. Nothing at all counts as an empty one.
    pub(super) fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_) | Value::Null)
    }

    pub(super) fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The items of a list. A lone value counts as a list of one.
    pub(super) fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            Value::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    pub(super) fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.0.name() == key).map(|entry| &entry.1)
    }

    /// This map, with `key` set to `value`.
    pub(super) fn with(&self, key: &Node, value: Node) -> Node {
        let others = self.entries().iter().filter(|entry| entry.0 != *key).cloned();
        Node::map(others.chain([(key.clone(), value)]), &self.place)
    }

    pub(super) fn without(&self, key: &str) -> Node {
        Node::map(self.entries().iter().filter(|entry| entry.0.name() != key).cloned(), &self.place)
    }

    /// This node and every one inside it, keys included, in the order of writing.
    pub(super) fn all(&self) -> impl Iterator<Item = &Node> {
        let mut left = vec![self];
        std::iter::from_fn(move || {
            let node = left.pop()?;
            match &node.value {
                Value::List(items) => left.extend(items.iter().rev()),
                Value::Map(all) => left.extend(all.iter().rev().flat_map(|it| [&it.1, &it.0])),
                _ => {}
            }
            Some(node)
        })
    }

    /// What to call it in a message.
    pub(super) fn describe(&self) -> String {
        match &self.value {
            Value::Null => "empty".into(),
            Value::Scalar { text, .. } => quote(text),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "a map".into(),
        }
    }
}

/// A user's text in backticks, cut short if it is long.
pub(super) fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Node) -> bool {
        match (&self.value, &other.value) {
            (Value::Null, Value::Null) => true,
            (Value::Scalar { text: a, .. }, Value::Scalar { text: b, .. }) => a == b,
            (Value::List(a), Value::List(b)) => a == b,
            (Value::Map(a), Value::Map(b)) => {
                let has = |((key, value), beside): (&Entry, &Entry)| match *key == beside.0 {
                    true => *value == beside.1,
                    false => other.get(key.name()) == Some(value),
                };
                a.len() == b.len() && a.iter().zip(b.iter()).all(has)
            }
            _ => false,
        }
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.value {
            Value::Null => {}
            Value::Scalar { text, .. } => text.hash(state),
            Value::List(items) => items.hash(state),
            Value::Map(entries) => {
                let each = foldhash::fast::FixedState::default();
                state.write_u64(entries.iter().fold(0, |all, entry| all ^ each.hash_one(entry)));
            }
        }
    }
}

impl Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// A format that people do not read may not describe itself, so there a node is one JSON string.
impl Serialize for Node {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if !to.is_human_readable() {
            return to.serialize_str(&serde_json::to_string(self).map_err(ser::Error::custom)?);
        }
        match &self.value {
            Value::Null => to.serialize_unit(),
            Value::List(items) => to.collect_seq(items.iter()),
            // Sorted, so that a tool that reorders the keys of a save leaves its checksum alone.
            Value::Map(all) => {
                let entries = all.iter().map(|(key, value)| (key.name(), value));
                to.collect_map(entries.collect::<BTreeMap<_, _>>())
            }
            Value::Scalar { text, quoted } => {
                // A float goes as a number only if every reader gets the same digits back.
                let exact = |guess: &Guess| match guess {
                    Guess::Float(_) if text.len() > 15 || text.contains('e') => false,
                    _ => guess.text() == *text,
                };
                match Guess::of(text).filter(|_| !quoted) {
                    Some(guess) if !exact(&guess) => to.collect_map([(BARE, text)]),
                    Some(Guess::Bool(value)) => to.serialize_bool(value),
                    Some(Guess::Unsigned(value)) => to.serialize_u64(value),
                    Some(Guess::Signed(value)) => to.serialize_i64(value),
                    Some(Guess::Float(value)) => to.serialize_f64(value),
                    None => to.serialize_str(text),
                }
            }
        }
    }
}

impl Node {
    /// Reads what `Serialize` wrote.
    pub(super) fn load<'de, D: Deserializer<'de>>(
        from: D,
        expecting: &'static str,
    ) -> Result<Node, D::Error> {
        if from.is_human_readable() {
            return Node::read(from, &Place::default(), expecting);
        }
        serde_json::from_str(&String::deserialize(from)?).map_err(de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Node, D::Error> {
        Node::load(from, "a value")
    }
}

#[derive(Clone, Copy)]
struct Seed<'a> {
    place: &'a Place,
    expecting: &'static str,
    depth: usize,
}

impl Seed<'_> {
    fn node<E>(self, value: Value) -> Result<Node, E> {
        Ok(Node { place: self.place.clone(), value })
    }

    fn bare<E>(self, guess: Guess) -> Result<Node, E> {
        self.node(Value::Scalar { text: guess.text(), quoted: false })
    }

    fn deeper(self) -> Self {
        Seed { expecting: "a value", depth: self.depth + 1, ..self }
    }
}

pub(super) fn too_deep() -> String {
    format!("lists and maps are nested more than {MAX_NESTING} deep, which is the limit")
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Node, D::Error> {
        if self.depth > MAX_NESTING {
            return Err(de::Error::custom(too_deep()));
        }
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expecting)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        self.bare(Guess::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        self.bare(Guess::Signed(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        self.bare(Guess::Unsigned(value))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        self.bare(Guess::Float(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::string(text, self.place))
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        self.node(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        self.node(Value::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Node, D::Error> {
        self.deeper().deserialize(from)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<Node, D::Error> {
        self.deeper().deserialize(from)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let items = std::iter::from_fn(|| list.next_element_seed(self.deeper()).transpose());
        self.node(Value::List(items.collect::<Result<_, _>>()?))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let (mut entries, mut keys) = (Vec::new(), crate::model::Map::default());
        while let Some((key, value)) = map.next_entry_seed(self.deeper(), self.deeper())? {
            let Some(name) = key.text() else { return Err(de::Error::custom(KEY_IS_NO_NAME)) };
            if keys.insert(SmolStr::new(name), ()).is_some() {
                return Err(de::Error::custom(format!("{} is given twice", quote(name))));
            }
            entries.push((key, value));
        }
        Ok(Node::map(entries, self.place))
    }
}

pub(super) const KEY_IS_NO_NAME: &str = "a key must be a name, not empty, a list or a map";
