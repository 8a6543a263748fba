//! A deserializer with no data behind it. It makes up a value of any type, or walks into a type to
//! see what is asked for there.

use super::reader::Error;
use super::reference;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Expected, IntoDeserializer, VariantAccess, Visitor,
};
use std::cell::Cell;
use std::iter::{empty, once};

pub(super) type Names = &'static [&'static str];

/// One step into a type.
#[derive(Clone)]
pub(super) enum Step {
    /// Into a field or a variant.
    Named(&'static str),
    /// Into an item of a tuple. 0 also enters an option, a newtype, a list or a map's values.
    Item(usize),
    /// Gives a struct these fields alone, to see what it says.
    Only(Vec<&'static str>),
}

/// What a type asked for at the end of the path.
pub(super) enum Asked {
    Bool,
    Integer(i64, u64),
    Float,
    Text,
    Unit,
    Optional,
    Newtype(&'static str),
    List,
    Tuple(usize),
    Map,
    Struct(&'static str, Names),
    Enum(&'static str, Names),
    /// Anything, with what it says that it expects.
    Any(String),
    /// The answer to [`Step::Only`].
    Verdict(Option<Error>),
}

#[derive(Clone, Copy)]
pub(super) enum Probe<'a> {
    /// Makes up a value, no deeper than this.
    StandIn(u8),
    Walk(&'a [Step], &'a Cell<Option<Asked>>),
}

pub(super) const STAND_IN: Probe = Probe::StandIn(16);

fn halt<T>() -> Result<T, Error> {
    Err(Error::Other(String::new()))
}

impl<'a> Probe<'a> {
    /// The next step and the probe beyond it. A stand-in has no step, and a path may end here.
    fn next(self, asked: impl FnOnce() -> Asked) -> Result<(Option<&'a Step>, Self), Error> {
        match self {
            Probe::StandIn(0) => halt(),
            Probe::StandIn(depth) => Ok((None, Probe::StandIn(depth - 1))),
            Probe::Walk([step, rest @ ..], answer) => Ok((Some(step), Probe::Walk(rest, answer))),
            Probe::Walk([], answer) => {
                answer.set(Some(asked()));
                halt()
            }
        }
    }
}

macro_rules! leaves {
    ($($method:ident => $visit:ident($($value:expr)?), $asked:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.next(|| $asked)?;
            visitor.$visit($($value)?)
        }
    )*};
}

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {
        leaves! {$($method => visit_u8(1), Asked::Integer(<$type>::MIN as i64, <$type>::MAX as u64);)*}
    };
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    integers!(deserialize_u8: u8, deserialize_u16: u16, deserialize_u32: u32, deserialize_u64: u64);
    integers!(deserialize_i8: i8, deserialize_i16: i16, deserialize_i32: i32, deserialize_i64: i64);

    leaves! {
        deserialize_bool => visit_bool(false), Asked::Bool;
        deserialize_f32 => visit_f32(1.0), Asked::Float;
        deserialize_f64 => visit_f64(1.0), Asked::Float;
        deserialize_char => visit_char('?'), Asked::Text;
        deserialize_str => visit_str("?"), Asked::Text;
        deserialize_string => visit_str("?"), Asked::Text;
        deserialize_unit => visit_unit(), Asked::Unit;
    }

    serde::forward_to_deserialize_any!(i128 u128 bytes byte_buf identifier ignored_any);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.next(|| Asked::Any((&visitor as &dyn Expected).to_string()))?;
        // No file holds this id, so the link is not taken for one that was written.
        if reference::is_wanted_by(&visitor) {
            visitor.visit_str("\0")
        } else {
            visitor.visit_u8(1)
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.next(|| Asked::Optional)? {
            (Some(_), inner) => visitor.visit_some(inner),
            (None, _) => visitor.visit_none(),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self.next(|| Asked::Newtype(name))?.1)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let (step, item) = self.next(|| Asked::List)?;
        visitor.visit_seq(SeqDeserializer::new(step.map(|_| item).into_iter()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        let (step, inner) = self.next(|| Asked::Tuple(len))?;
        visitor.visit_seq(SeqDeserializer::new((0..len).map(|at| match step {
            Some(&Step::Item(wanted)) if at != wanted => STAND_IN,
            _ => inner,
        })))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        // A struct with a flattened field asks for a map, and tells nothing of its keys.
        let flattened = (&visitor as &dyn Expected).to_string().starts_with("struct ");
        match self.next(|| if flattened { Asked::Any(String::new()) } else { Asked::Map })? {
            (Some(_), value) => visitor.visit_map(MapDeserializer::new(once((STAND_IN, value)))),
            (None, _) => visitor.visit_map(MapDeserializer::new(empty::<(Probe, Probe)>())),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.next(|| Asked::Struct(name, fields))? {
            (Some(&Step::Named(field)), value) => {
                visitor.visit_map(MapDeserializer::new(once((field, value))))
            }
            (Some(Step::Only(given)), last) => {
                let entries = MapDeserializer::new(given.iter().map(|&field| (field, STAND_IN)));
                let verdict = visitor.visit_map(entries).err();
                last.next(|| Asked::Verdict(verdict)).and(halt())
            }
            (_, inner) => visitor.visit_seq(SeqDeserializer::new(fields.iter().map(|_| inner))),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match (self.next(|| Asked::Enum(name, variants))?, variants) {
            ((Some(&Step::Named(variant)), inner), _) | ((_, inner), &[variant, ..]) => {
                visitor.visit_enum(Variant(variant, inner))
            }
            _ => halt(),
        }
    }
}

impl IntoDeserializer<'_, Error> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Variant<'a>(&'static str, Probe<'a>);

impl<'de, 'a> EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Probe<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Probe<'a>), Error> {
        Ok((seed.deserialize(IntoDeserializer::<Error>::into_deserializer(self.0))?, self.1))
    }
}

impl<'de> VariantAccess<'de> for Probe<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.next(|| Asked::Unit).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_struct("", fields, visitor)
    }
}
