//! Reading a save into plain parts. Nothing is reserved on the word of a count in it.

use super::SavedWorld;
use super::error::noted;
use super::format::{ENTRY, ENTRY_KEYS, SavedState};
use super::spelled::read_spelled;
use crate::registry::Registry;
use crate::store::column::Boxed;
use crate::table::class::ClassInfo;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use smol_str::SmolStr;
use std::fmt;

pub(super) struct Entry<W: SavedWorld> {
    pub(super) class: &'static ClassInfo<W>,
    pub(super) state: SavedState<W::Entity>,
    pub(super) fields: Boxed,
}

/// The entries of every class.
pub(super) struct Entries<W: SavedWorld>(pub(super) Vec<Entry<W>>);

impl<'de, W: SavedWorld> Deserialize<'de> for Entries<W> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Entries(Vec::new()))
    }
}

impl<'de, W: SavedWorld> Visitor<'de> for Entries<W> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from the names of effects to their instances")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let registry = Registry::<W>::new().map_err(|clash| A::Error::custom(noted(clash)))?;
        while let Some(name) = map.next_key::<SmolStr>()? {
            let Some(class) = registry.class(&name) else {
                return Err(A::Error::custom(noted(format_args!(
                    "the save has an effect named {name:?}, and this program has none; \
                     if it was renamed, give it `formerly = {name:?}`"
                ))));
            };
            map.next_value_seed(List { class: class.0, entries: &mut self.0 })?;
        }
        Ok(self)
    }
}

/// Reads the entries of one class.
struct List<'a, W: SavedWorld> {
    class: &'static ClassInfo<W>,
    entries: &'a mut Vec<Entry<W>>,
}

impl<'de, W: SavedWorld> DeserializeSeed<'de> for List<'_, W> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_seq(self)
    }
}

impl<'de, W: SavedWorld> Visitor<'de> for List<'_, W> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of instances of `{}`", self.class.shape.name)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(entry) = list.next_element_seed(One(self.class))? {
            self.entries.push(entry);
        }
        Ok(())
    }
}

/// Reads one entry.
struct One<W: SavedWorld>(&'static ClassInfo<W>);

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum EntryKey {
    State,
    Fields,
    SpelledFields,
}

impl<'de, W: SavedWorld> DeserializeSeed<'de> for One<W> {
    type Value = Entry<W>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Entry<W>, D::Error> {
        from.deserialize_struct(ENTRY, &ENTRY_KEYS, self)
    }
}

impl<W: SavedWorld> One<W> {
    fn entry<E: Error>(
        self,
        state: Option<SavedState<W::Entity>>,
        fields: Option<Boxed>,
    ) -> Result<Entry<W>, E> {
        Ok(Entry {
            class: self.0,
            state: state.ok_or_else(|| E::missing_field("state"))?,
            fields: fields.ok_or_else(|| E::missing_field("fields"))?,
        })
    }
}

impl<'de, W: SavedWorld> Visitor<'de> for One<W> {
    type Value = Entry<W>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the state and fields of an instance of `{}`", self.0.shape.name)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Entry<W>, A::Error> {
        let state = parts.next_element()?;
        let fields = parts.next_element_seed(FieldsOf { class: self.0, spelled: false })?;
        self.entry(state, fields)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut parts: A) -> Result<Entry<W>, A::Error> {
        let (mut state, mut fields) = (None, None);
        while let Some(key) = parts.next_key()? {
            match key {
                EntryKey::State if state.is_some() => return Err(Error::duplicate_field("state")),
                EntryKey::State => state = Some(parts.next_value()?),
                _ if fields.is_some() => return Err(Error::duplicate_field("fields")),
                _ => {
                    let spelled = matches!(key, EntryKey::SpelledFields);
                    fields = Some(parts.next_value_seed(FieldsOf { class: self.0, spelled })?);
                }
            }
        }
        self.entry(state, fields)
    }
}

/// Reads the fields of one instance.
struct FieldsOf<W: SavedWorld> {
    class: &'static ClassInfo<W>,
    spelled: bool,
}

impl<'de, W: SavedWorld> DeserializeSeed<'de> for FieldsOf<W> {
    type Value = Boxed;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Boxed, D::Error> {
        let read = self.class.codec.read.expect("a saved world's classes can be read");
        let from = &mut <dyn erased_serde::Deserializer>::erase(from);
        let fields = if self.spelled { read_spelled(read, from) } else { read(from) };
        fields.map_err(|error| {
            let name = self.class.shape.name;
            D::Error::custom(noted(format_args!("cannot read the fields of `{name}`: {error}")))
        })
    }
}
