//! NaN and the infinities in formats that people read.
//!
//! JSON writes them as `null`, which fails to load or, in an `Option`, silently becomes `None`. So
//! fields that hold one pass through these adapters, which spell it as text and forward the rest.

use super::walk::{Leaf, Sink, walk};
use crate::store::column::Boxed;
use crate::table::codec::Read;
use serde::de::{self, DeserializeSeed, Deserializer, Visitor};
use serde::ser::{self, Serialize, Serializer};
use std::fmt;

const SPELLINGS: [(&str, f64); 3] =
    [("float:NaN", f64::NAN), ("float:inf", f64::INFINITY), ("float:-inf", f64::NEG_INFINITY)];

fn spelling(value: f64) -> Option<&'static str> {
    let is_it = |special: f64| special == value || (special.is_nan() && value.is_nan());
    SPELLINGS.into_iter().find_map(|(text, special)| is_it(special).then_some(text))
}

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
    read(&mut <dyn erased_serde::Deserializer>::erase(Spelled(from)))
}

/// Wraps a value, a seed, or any part of a format.
pub(super) struct Spelled<T>(pub(super) T);

type Name = &'static str;

impl<T: Serialize + ?Sized> Serialize for Spelled<&T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(Spelled(to))
    }
}

macro_rules! writes {
    (plain $($method:ident($($arg:ident: $type:ty),*))*) => {$(
        fn $method(self, $($arg: $type),*) -> Result<S::Ok, S::Error> {
            self.0.$method($($arg),*)
        }
    )*};
    (float $($method:ident($type:ty))*) => {$(
        fn $method(self, value: $type) -> Result<S::Ok, S::Error> {
            match spelling(value.into()) {
                Some(text) => self.0.serialize_str(text),
                None => self.0.$method(value),
            }
        }
    )*};
    (inner $($method:ident($($arg:ident: $type:ty),*))*) => {$(
        fn $method<T>(self, $($arg: $type,)* value: &T) -> Result<S::Ok, S::Error>
        where
            T: Serialize + ?Sized,
        {
            self.0.$method($($arg,)* &Spelled(value))
        }
    )*};
    (compound $($method:ident($($arg:ident: $type:ty),*) -> $kind:ident)*) => {$(
        type $kind = Spelled<S::$kind>;

        fn $method(self, $($arg: $type),*) -> Result<Self::$kind, S::Error> {
            self.0.$method($($arg),*).map(Spelled)
        }
    )*};
    (parts $($kind:ident: $method:ident($($arg:ident: $type:ty)?) $({ $more:item })?)*) => {$(
        impl<S: ser::$kind> ser::$kind for Spelled<S> {
            type Ok = S::Ok;
            type Error = S::Error;

            $($more)?

            fn $method<T>(&mut self, $($arg: $type,)? value: &T) -> Result<(), S::Error>
            where
                T: Serialize + ?Sized,
            {
                self.0.$method($($arg,)? &Spelled(value))
            }

            fn end(self) -> Result<S::Ok, S::Error> {
                self.0.end()
            }
        }
    )*};
}

impl<S: Serializer> Serializer for Spelled<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    writes! { float serialize_f32(f32) serialize_f64(f64) }
    writes! { plain
        serialize_i8(v: i8) serialize_i16(v: i16) serialize_i32(v: i32) serialize_i64(v: i64)
        serialize_u8(v: u8) serialize_u16(v: u16) serialize_u32(v: u32) serialize_u64(v: u64)
        serialize_i128(v: i128) serialize_u128(v: u128) serialize_bool(v: bool)
        serialize_char(v: char) serialize_str(v: &str) serialize_bytes(v: &[u8])
        serialize_none() serialize_unit() serialize_unit_struct(name: Name)
        serialize_unit_variant(name: Name, index: u32, variant: Name)
    }
    writes! { inner
        serialize_some() serialize_newtype_struct(name: Name)
        serialize_newtype_variant(name: Name, index: u32, variant: Name)
    }
    writes! { compound
        serialize_seq(len: Option<usize>) -> SerializeSeq
        serialize_map(len: Option<usize>) -> SerializeMap
        serialize_tuple(len: usize) -> SerializeTuple
        serialize_tuple_struct(name: Name, len: usize) -> SerializeTupleStruct
        serialize_struct(name: Name, len: usize) -> SerializeStruct
        serialize_tuple_variant(name: Name, index: u32, variant: Name, len: usize)
            -> SerializeTupleVariant
        serialize_struct_variant(name: Name, index: u32, variant: Name, len: usize)
            -> SerializeStructVariant
    }
}

writes! { parts
    SerializeSeq: serialize_element()
    SerializeTuple: serialize_element()
    SerializeTupleStruct: serialize_field()
    SerializeTupleVariant: serialize_field()
    SerializeStruct: serialize_field(name: Name)
    SerializeStructVariant: serialize_field(name: Name)
    SerializeMap: serialize_value() {
        fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), S::Error> {
            self.0.serialize_key(key)
        }
    }
}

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
            match SPELLINGS.into_iter().find(|&(known, _)| self.floats && known == text) {
                Some((_, value)) => self.visitor.visit_f64(value),
                None => self.visitor.$method(text),
            }
        }
    )*};
    (inner $($method:ident($access:ident))*) => {$(
        fn $method<A: de::$access<'de>>(self, access: A) -> Result<V::Value, A::Error> {
            self.visitor.$method(Spelled(access))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Spelled<D> {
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

impl<'de, T: DeserializeSeed<'de>> DeserializeSeed<'de> for Spelled<T> {
    type Value = T::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<T::Value, D::Error> {
        self.0.deserialize(Spelled(from))
    }
}

impl<'de, A: de::SeqAccess<'de>> de::SeqAccess<'de> for Spelled<A> {
    type Error = A::Error;

    fn next_element_seed<T>(&mut self, seed: T) -> Result<Option<T::Value>, A::Error>
    where
        T: DeserializeSeed<'de>,
    {
        self.0.next_element_seed(Spelled(seed))
    }
}

impl<'de, A: de::MapAccess<'de>> de::MapAccess<'de> for Spelled<A> {
    type Error = A::Error;

    fn next_key_seed<T>(&mut self, seed: T) -> Result<Option<T::Value>, A::Error>
    where
        T: DeserializeSeed<'de>,
    {
        self.0.next_key_seed(seed)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, A::Error> {
        self.0.next_value_seed(Spelled(seed))
    }
}

impl<'de, A: de::EnumAccess<'de>> de::EnumAccess<'de> for Spelled<A> {
    type Error = A::Error;
    type Variant = Spelled<A::Variant>;

    fn variant_seed<T>(self, seed: T) -> Result<(T::Value, Self::Variant), A::Error>
    where
        T: DeserializeSeed<'de>,
    {
        self.0.variant_seed(seed).map(|(name, variant)| (name, Spelled(variant)))
    }
}

impl<'de, A: de::VariantAccess<'de>> de::VariantAccess<'de> for Spelled<A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.0.unit_variant()
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, A::Error> {
        self.0.newtype_variant_seed(Spelled(seed))
    }

    reads! { ask false tuple_variant(len: usize) struct_variant(fields: &'static [Name]) }
}
