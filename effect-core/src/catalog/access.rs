//! How a [`Reader`] hands over the insides of a list, a map and an enum.

use super::node::{Entry, Node};
use super::probe::Names;
use super::read::Patch;
use super::reader::{Error, Reader};
use serde::de::value::StrDeserializer;
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
};

pub(super) struct Items<'a> {
    pub(super) of: Reader<'a>,
    pub(super) left: std::slice::Iter<'a, Node>,
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let item = self.left.find(|item| !self.of.is_skipped(item));
        item.map(|item| self.of.child(item, self.of.label).feed(seed)).transpose()
    }
}

pub(super) struct Entries<'a> {
    pub(super) of: Reader<'a>,
    pub(super) known: Option<Names>,
    /// Its values are all of one type.
    pub(super) alike: bool,
    pub(super) left: std::slice::Iter<'a, Entry>,
    /// Keys that were found missing, and now get stand-ins.
    pub(super) lacking: std::slice::Iter<'a, &'static str>,
    pub(super) value: Option<Reader<'a>>,
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        for (key, value) in self.left.by_ref() {
            if let Some(known) = self.known.filter(|known| !known.contains(&key.name())) {
                self.of.pass.add_unknown(self.of.node, key, known);
            } else if !self.of.is_skipped(key) && !self.of.is_skipped(value) {
                let enter = if self.alike { Reader::child } else { Reader::named };
                self.value = Some(enter(self.of, value, key.name()));
                return Reader { node: key, loose: false, ..self.of }.feed(seed).map(Some);
            }
        }
        self.lacking.next().map(|key| seed.deserialize(StrDeserializer::new(key))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        match self.value.take() {
            Some(value) => value.feed(seed),
            None => self.of.stand_in(seed),
        }
    }
}

pub(super) struct Choice<'a> {
    pub(super) of: Reader<'a>,
    pub(super) name: &'a str,
    pub(super) variants: Names,
    pub(super) content: Option<Reader<'a>>,
}

impl<'a> Choice<'a> {
    /// Content that was refused before fails its whole enum, which can then be stood in for.
    fn content(self) -> Result<Reader<'a>, Error> {
        match self.content {
            Some(content) if matches!(content.pass.patch(content.node), Some(Patch::StandIn)) => {
                content.pass.stand_ins.update(|count| count + 1);
                Err(Error::Other(String::new()))
            }
            Some(content) => Ok(content),
            None => Err(Error::Other(format!("`{0}` needs its values, as `{0}: ...`", self.name))),
        }
    }
}

impl<'de> EnumAccess<'de> for Choice<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        let unknown = |_: Error| serde::de::Error::unknown_variant(self.name, self.variants);
        let variant =
            self.of.noting(|| seed.deserialize(StrDeserializer::new(self.name)).map_err(unknown));
        Ok((variant?, self))
    }
}

impl<'de> VariantAccess<'de> for Choice<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.content.map_or(Ok(()), Reader::nothing)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.content()?.feed(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.content()?.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.content()?.deserialize_struct("", fields, visitor)
    }
}
