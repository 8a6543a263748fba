//! Finding the fields that need NaN or an infinity spelled as text, and reading that text back.

use super::walk::{Leaf, Sink, walk};
use crate::model::spelled::Spellings;
use crate::store::column::Boxed;
use crate::table::codec::Read;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use std::fmt;

pub(super) const SPELLINGS: &Spellings = &Spellings(["float:NaN", "float:inf", "float:-inf"]);

pub(super) fn has_non_finite(fields: &dyn erased_serde::Serialize) -> bool {
    struct Found(bool);

    impl Sink for Found {
        const READABLE: bool = true;
        type Outer = ();

        fn leaf(&mut self, leaf: Leaf) {
            self.0 |= matches!(leaf, Leaf::F32(value) if !value.is_finite())
                || matches!(leaf, Leaf::F64(value) if !value.is_finite());
        }

        fn open_entry(&mut self) {}
        fn close_entry(&mut self, (): ()) {}
    }

    // A failure will come again, and be reported, when the fields are written.
    let mut found = Found(false);
    walk(fields, &mut found).is_ok() && found.0
}

pub(super) fn read_spelled(
    read: Read,
    from: &mut dyn erased_serde::Deserializer,
) -> erased_serde::Result<Boxed> {
    read(&mut <dyn erased_serde::Deserializer>::erase(Unspelled(from)))
}

/// Wraps a seed or any part of a format.
struct Unspelled<T>(T);

type Name = &'static str;

/// Wraps a visitor. Text is taken for a float only where a float is wanted, or anything is.
struct Reading<V> {
    visitor: V,
    floats: bool,
}

macro_rules! reads {
    (ask $floats:literal $($method:ident($($arg:ident: $type:ty),*) $(=> $instead:ident)?)*) => {$(
        fn $method<V>(self, $($arg: $type,)* visitor: V) -> Result<V::Value, Self::Error>
        where
            V: Visitor<'de>,
        {
            reads!(@call self.0, $($instead)? $method; $($arg,)* Reading { visitor, floats: $floats })
        }
    )*};
    (@call $inner:expr, $method:ident $($unused:ident)?; $($arg:expr),*) => {
        $inner.$method($($arg),*)
    };
    (plain $($method:ident($($arg:ident: $type:ty)?))*) => {$(
        fn $method<E: de::Error>(self, $($arg: $type)?) -> Result<V::Value, E> {
            self.visitor.$method($($arg)?)
        }
    )*};
    (text $($method:ident($type:ty))*) => {$(
        fn $method<E: de::Error>(self, text: $type) -> Result<V::Value, E> {
            match SPELLINGS.all().find(|&(known, _)| self.floats && known == text) {
                Some((_, value)) => self.visitor.visit_f64(value),
                None => self.visitor.$method(text),
            }
        }
    )*};
    (inner $($method:ident($access:ident))*) => {$(
        fn $method<A: de::$access<'de>>(self, access: A) -> Result<V::Value, A::Error> {
            self.visitor.$method(Unspelled(access))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Unspelled<D> {
    type Error = D::Error;

    reads! { ask true
        deserialize_any() deserialize_f32() => deserialize_any deserialize_f64() => deserialize_any
    }
    reads! { ask false
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_bool() deserialize_char() deserialize_str() deserialize_string()
        deserialize_bytes() deserialize_byte_buf() deserialize_option() deserialize_unit()
        deserialize_seq() deserialize_map() deserialize_identifier() deserialize_ignored_any()
        deserialize_unit_struct(name: Name) deserialize_newtype_struct(name: Name)
        deserialize_tuple(len: usize) deserialize_tuple_struct(name: Name, len: usize)
        deserialize_struct(name: Name, fields: &'static [Name])
        deserialize_enum(name: Name, variants: &'static [Name])
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Reading<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.visitor.expecting(f)
    }

    // Serde's defaults widen the narrower numbers to these, and pass borrowed bytes on.
    reads! { plain
        visit_bool(v: bool) visit_i64(v: i64) visit_i128(v: i128) visit_u64(v: u64)
        visit_u128(v: u128) visit_f64(v: f64) visit_char(v: char) visit_bytes(v: &[u8])
        visit_byte_buf(v: Vec<u8>) visit_none() visit_unit()
    }
    reads! { text visit_str(&str) visit_borrowed_str(&'de str) }
    reads! { inner
        visit_some(Deserializer) visit_newtype_struct(Deserializer)
        visit_seq(SeqAccess) visit_map(MapAccess) visit_enum(EnumAccess)
    }
}

impl<'de, T: DeserializeSeed<'de>> DeserializeSeed<'de> for Unspelled<T> {
    type Value = T::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<T::Value, D::Error> {
        self.0.deserialize(Unspelled(from))
    }
}

impl<'de, A: de::SeqAccess<'de>> de::SeqAccess<'de> for Unspelled<A> {
    type Error = A::Error;

    fn next_element_seed<T>(&mut self, seed: T) -> Result<Option<T::Value>, A::Error>
    where
        T: DeserializeSeed<'de>,
    {
        self.0.next_element_seed(Unspelled(seed))
    }
}

impl<'de, A: de::MapAccess<'de>> de::MapAccess<'de> for Unspelled<A> {
    type Error = A::Error;

    fn next_key_seed<T>(&mut self, seed: T) -> Result<Option<T::Value>, A::Error>
    where
        T: DeserializeSeed<'de>,
    {
        self.0.next_key_seed(seed)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, A::Error> {
        self.0.next_value_seed(Unspelled(seed))
    }
}

impl<'de, A: de::EnumAccess<'de>> de::EnumAccess<'de> for Unspelled<A> {
    type Error = A::Error;
    type Variant = Unspelled<A::Variant>;

    fn variant_seed<T>(self, seed: T) -> Result<(T::Value, Self::Variant), A::Error>
    where
        T: DeserializeSeed<'de>,
    {
        self.0.variant_seed(seed).map(|(name, variant)| (name, Unspelled(variant)))
    }
}

impl<'de, A: de::VariantAccess<'de>> de::VariantAccess<'de> for Unspelled<A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.0.unit_variant()
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, A::Error> {
        self.0.newtype_variant_seed(Unspelled(seed))
    }

    reads! { ask false tuple_variant(len: usize) struct_variant(fields: &'static [Name]) }
}
