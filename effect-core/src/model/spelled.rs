//! Writing NaN and the infinities as text.
//!
//! JSON writes them as `null`, which fails to load or, in an `Option`, silently becomes `None`.

use serde::ser::{self, Serialize, Serializer};

/// The text for NaN, infinity and minus infinity.
pub(crate) struct Spellings(pub(crate) [&'static str; 3]);

impl Spellings {
    pub(crate) fn all(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.0.into_iter().zip([f64::NAN, f64::INFINITY, f64::NEG_INFINITY])
    }

    fn of(&self, value: f64) -> Option<&'static str> {
        let is_it = |special: f64| special == value || (special.is_nan() && value.is_nan());
        self.all().find_map(|(text, special)| is_it(special).then_some(text))
    }
}

/// Wraps a value or any part of a format, spells those floats, and forwards the rest.
pub(crate) struct Spelled<T>(pub(crate) T, pub(crate) &'static Spellings);

type Name = &'static str;

impl<T: Serialize + ?Sized> Serialize for Spelled<&T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(Spelled(to, self.1))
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
            match self.1.of(value.into()) {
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
            self.0.$method($($arg,)* &Spelled(value, self.1))
        }
    )*};
    (compound $($method:ident($($arg:ident: $type:ty),*) -> $kind:ident)*) => {$(
        type $kind = Spelled<S::$kind>;

        fn $method(self, $($arg: $type),*) -> Result<Self::$kind, S::Error> {
            self.0.$method($($arg),*).map(|parts| Spelled(parts, self.1))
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
                self.0.$method($($arg,)? &Spelled(value, self.1))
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
