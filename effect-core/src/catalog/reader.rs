//! A deserializer over nodes. It reads scalars as the type that is asked for, and notes unknown
//! keys and the place of a failure in its [`Pass`].

use super::access::{Choice, Entries, Items};
use super::node::{Guess, Node, Value, number, quote};
use super::probe::{Names, STAND_IN};
use super::read::{Pass, Patch, is_struct};
use super::reference;
use serde::de::value::BytesDeserializer;
use serde::de::{self, DeserializeSeed, Deserializer, Expected, Unexpected, Visitor};
use std::fmt::{self, Display};

/// Why a type refused a node.
#[derive(Clone, Debug)]
pub(super) enum Error {
    Missing(&'static str),
    Unknown {
        what: &'static str,
        name: String,
        known: Names,
    },
    /// `text` is the scalar at fault, if the type named one.
    Wrong {
        expected: String,
        text: Option<String>,
    },
    Other(String),
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Missing(key) => write!(f, "`{key}` is missing"),
            Error::Unknown { what, name, .. } => write!(f, "unknown {what} {}", quote(name)),
            Error::Wrong { expected, .. } => write!(f, "this must be {expected}"),
            Error::Other(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Error::Other(message.to_string())
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let text = match found {
            Unexpected::Str(text) => Some(text.into()),
            Unexpected::Float(number) => Some(number.to_string()),
            Unexpected::Signed(number) => Some(number.to_string()),
            Unexpected::Unsigned(number) => Some(number.to_string()),
            _ => None,
        };
        Error::Wrong { expected: expected.to_string(), text }
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn unknown_variant(name: &str, known: Names) -> Self {
        Error::Unknown { what: "choice", name: name.into(), known }
    }

    fn unknown_field(name: &str, known: Names) -> Self {
        Error::Unknown { what: "key", name: name.into(), known }
    }

    fn missing_field(key: &'static str) -> Self {
        Error::Missing(key)
    }
}

fn must_be<T>(expected: &str) -> Result<T, Error> {
    Err(Error::Wrong { expected: expected.into(), text: None })
}

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub(super) node: &'a Node,
    /// The key that it is under.
    pub(super) label: &'a str,
    /// The nearest key above it that chooses a type. The keys of a `BTreeMap` do not.
    pub(super) site: &'a str,
    /// It is inside a struct or a tagged enum that may copy it, and read the copy out of sight.
    pub(super) buffered: bool,
    pub(super) pass: &'a Pass<'a>,
    /// Quoted numbers are numbers even where no type asks for one.
    pub(super) loose: bool,
}

impl<'a> Reader<'a> {
    /// Notes a failure here, unless it came from further in. The error itself may lose its kind on
    /// the way out, through a class's erased `Deserialize`.
    pub(super) fn noting<T>(self, read: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let stand_ins = self.pass.stand_ins.get();
        let result = read();
        self.pass.note(self, result.as_ref().err(), self.pass.stand_ins.get() > stand_ins);
        result
    }

    pub(super) fn child(self, node: &'a Node, label: &'a str) -> Self {
        let loose = self.loose || self.pass.patch(node) == Some(Patch::Loose);
        Reader { node, label, loose, ..self }
    }

    /// The child that is a field or a variant.
    pub(super) fn named(self, node: &'a Node, name: &'a str) -> Self {
        Reader { site: name, ..self.child(node, name) }
    }

    pub(super) fn is_skipped(self, node: &Node) -> bool {
        let skipped = self.pass.patch(node) == Some(Patch::Skip);
        self.pass.stand_ins.update(|count| count + usize::from(skipped));
        skipped
    }

    pub(super) fn stand_in<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.pass.stand_ins.update(|count| count + 1);
        seed.deserialize(STAND_IN).map_err(de::Error::custom)
    }

    pub(super) fn feed<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.noting(|| match self.pass.patch(self.node) {
            Some(Patch::StandIn) => self.stand_in(seed),
            Some(Patch::Spoil) => seed.deserialize(BytesDeserializer::new(&[0xff])),
            _ => seed.deserialize(self),
        })
    }

    fn integer<T: TryFrom<i128>>(self, range: impl FnOnce() -> String) -> Result<T, Error> {
        let text = self.node.name().trim();
        if text.ends_with(".000") {
            return must_be("a whole number with no point, which could also mark thousands");
        }
        let whole = |number: &f64| number.fract() == 0.0 && number.abs() < 9e15;
        let value = (text.parse().ok())
            .or_else(|| i128::from_str_radix(text.strip_prefix("0x")?, 16).ok())
            .or_else(|| number(text).filter(whole).map(|number| number as i128));
        let Some(value) = value else { return must_be("a whole number") };
        T::try_from(value).or_else(|_| must_be(&range()))
    }

    fn float(self, largest: f64) -> Result<f64, Error> {
        match (self.node.name(), number(self.node.name())) {
            (".inf", _) => Ok(f64::INFINITY),
            ("-.inf", _) => Ok(f64::NEG_INFINITY),
            (_, Some(number)) if number.abs() <= largest => Ok(number),
            (_, Some(_)) => must_be(&format!("a number no larger than {largest:.1e}")),
            (text, None) if text.contains(',') => must_be("a number with a point and no commas"),
            _ => must_be("a number"),
        }
    }

    fn list<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let all = self.node.items();
        let mut items = Items { of: self, left: all.iter() };
        let value = visitor.visit_seq(&mut items)?;
        match items.left.len() {
            0 => Ok(value),
            left => must_be(&format!("a list of {}", all.len() - left)),
        }
    }

    /// Reads a value that has no fields.
    pub(super) fn nothing(self) -> Result<(), Error> {
        self.node.entries().iter().for_each(|(key, _)| self.pass.add_unknown(self.node, key, &[]));
        if self.node.is_map() { Ok(()) } else { must_be("empty") }
    }

    fn map<'de, V: Visitor<'de>>(
        self,
        known: Option<Names>,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if !self.node.is_map() {
            return must_be("a map");
        }
        // Of the types that name their keys, only an enum with a tag and a content has a buffer.
        let may_buffer = known.is_none_or(|keys| keys.len() == 2);
        let expected = may_buffer.then(|| (&visitor as &dyn Expected).to_string());
        let expected = expected.unwrap_or_default();
        let (hides_keys, alike) = (known.is_none() && is_struct(&expected), expected == "a map");
        let buffered = self.buffered || hides_keys || expected.starts_with("adjacently tagged ");
        if known.is_none() && buffered && !alike {
            self.pass.add_opaque(self, expected);
        }
        let (left, lacking) = (self.node.entries().iter(), self.pass.lacking(self.node).iter());
        let of = Reader { buffered, ..self };
        visitor.visit_map(Entries { of, known, alike, left, lacking, value: None })
    }
}

macro_rules! integers {
    ($($method:ident => $visit:ident: $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            let range = || format!("a whole number from {} to {}", <$type>::MIN, <$type>::MAX);
            self.noting(|| visitor.$visit(self.integer(range)?))
        }
    )*};
}

macro_rules! same_as {
    ($($method:ident($($ignored:ty),*) => $other:ident;)*) => {$(
        fn $method<V: Visitor<'de>>(self, $(_: $ignored,)* visitor: V) -> Result<V::Value, Error> {
            self.$other(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    integers!(deserialize_u8 => visit_u8: u8, deserialize_i8 => visit_i8: i8);
    integers!(deserialize_u16 => visit_u16: u16, deserialize_i16 => visit_i16: i16);
    integers!(deserialize_u32 => visit_u32: u32, deserialize_i32 => visit_i32: i32);
    integers!(deserialize_u64 => visit_u64: u64, deserialize_i64 => visit_i64: i64);
    integers!(deserialize_u128 => visit_u128: u128, deserialize_i128 => visit_i128: i128);

    same_as! {
        deserialize_char() => deserialize_str;
        deserialize_string() => deserialize_str;
        deserialize_identifier() => deserialize_str;
        deserialize_bytes() => deserialize_any;
        deserialize_byte_buf() => deserialize_any;
        deserialize_unit_struct(&'static str) => deserialize_unit;
        deserialize_tuple(usize) => deserialize_seq;
        deserialize_tuple_struct(&'static str, usize) => deserialize_seq;
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.noting(|| match &self.node.value {
            _ if reference::is_wanted_by(&visitor) => {
                reference::hand_over(self.node);
                visitor.visit_unit()
            }
            Value::Null => visitor.visit_unit(),
            Value::List(_) => self.list(visitor),
            Value::Map(_) => self.deserialize_map(visitor),
            Value::Scalar { text, quoted } => match Guess::of(text) {
                Some(_) if *quoted && self.pass.keeps_quotes(self) => visitor.visit_str(text),
                Some(Guess::Bool(value)) => visitor.visit_bool(value),
                Some(Guess::Unsigned(value)) => visitor.visit_u64(value),
                Some(Guess::Signed(value)) => visitor.visit_i64(value),
                Some(Guess::Float(value)) => visitor.visit_f64(value),
                None => visitor.visit_str(text),
            },
        })
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.noting(|| match &*self.node.name().trim().to_ascii_lowercase() {
            "true" | "yes" | "on" => visitor.visit_bool(true),
            "false" | "no" | "off" => visitor.visit_bool(false),
            _ => must_be("`true` or `false`"),
        })
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.noting(|| visitor.visit_f32(self.float(f32::MAX.into())? as f32))
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.noting(|| visitor.visit_f64(self.float(f64::MAX)?))
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.noting(|| self.node.text().map_or_else(|| must_be("text"), |it| visitor.visit_str(it)))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.noting(|| {
            if self.node.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
        })
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.noting(|| self.nothing().and_then(|()| visitor.visit_unit()))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.noting(|| visitor.visit_newtype_struct(self))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.noting(|| match self.node.value {
            Value::List(_) | Value::Null => self.list(visitor),
            _ => must_be("a list"),
        })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.noting(|| self.map(None, visitor))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.noting(|| self.map(Some(fields), visitor))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.noting(|| {
            let (written, content) = match (self.node.text(), self.node.entries()) {
                (Some(name), _) => (name, None),
                (_, [(key, value)]) => (key.name(), Some(self.named(value, key.name()))),
                _ => {
                    let choices: Vec<_> = variants.iter().copied().map(quote).collect();
                    return must_be(&format!("exactly one of {}", choices.join(", ")));
                }
            };
            let mut alike = variants.iter().filter(|name| name.eq_ignore_ascii_case(written));
            let name = alike.next().filter(|_| alike.next().is_none()).map_or(written, |name| name);
            visitor.visit_enum(Choice { of: self, name, variants, content })
        })
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.pass.add_unknown(self.node, &Node::string(self.label, &self.node.place), &[]);
        visitor.visit_unit()
    }
}
