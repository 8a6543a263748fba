//! Serde for the plain types that a derive does not serve.

use crate::model::span::{Exact, Span, TurnClock, Written, secs};
use crate::model::tag::TagRef;
use crate::save::error::noted;
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smol_str::SmolStr;
use std::fmt;

/// A span in formats that people do not read.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Span")]
enum Compact {
    Secs(f64),
    Ticks(u32),
    Turns(u32, TurnClock),
    Forever,
}

/// In formats that people read, a span is text such as `"10 ticks"`.
impl Serialize for Span {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return serializer.collect_str(self);
        }
        let compact = match self.0 {
            Written::Secs(Exact(seconds)) => Compact::Secs(seconds),
            Written::Ticks(count) => Compact::Ticks(count),
            Written::Turns(count, clock) => Compact::Turns(count, clock),
            Written::Forever => Compact::Forever,
        };
        compact.serialize(serializer)
    }
}

/// In formats that people read, a span is a number of seconds or the text that `FromStr` takes.
impl<'de> Deserialize<'de> for Span {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Span, D::Error> {
        if deserializer.is_human_readable() {
            return deserializer.deserialize_any(Readable);
        }
        Ok(Span(match Compact::deserialize(deserializer)? {
            Compact::Secs(seconds) => Written::Secs(Exact(seconds)),
            Compact::Ticks(count) => Written::Ticks(count),
            Compact::Turns(count, clock) => Written::Turns(count, clock),
            Compact::Forever => Written::Forever,
        }))
    }
}

struct Readable;

impl Visitor<'_> for Readable {
    type Value = Span;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("seconds, or a span such as `10 ticks`, `2 turns` or `forever`")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Span, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_f64<E: Error>(self, seconds: f64) -> Result<Span, E> {
        Ok(secs(seconds))
    }

    fn visit_u64<E: Error>(self, seconds: u64) -> Result<Span, E> {
        Ok(secs(seconds as f64))
    }

    fn visit_i64<E: Error>(self, seconds: i64) -> Result<Span, E> {
        Ok(secs(seconds as f64))
    }
}

/// A tag is written as its name.
impl Serialize for TagRef {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A tag is read by its name, or by a former one.
impl<'de> Deserialize<'de> for TagRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<TagRef, D::Error> {
        let name = SmolStr::deserialize(deserializer)?;
        let mut named = crate::registry::declared_tags()
            .filter(|tag| tag.name() == name || tag.0.formerly.contains(&name.as_str()));
        let Some(tag) = named.next() else {
            return Err(D::Error::custom(noted(format_args!(
                "no tag is named {name:?}; if it was renamed, give it `formerly = {name:?}`"
            ))));
        };
        match named.find(|&other| other != tag) {
            None => Ok(tag),
            Some(other) => Err(D::Error::custom(noted(format_args!(
                "two tags are named {name:?}, at {} and at {}",
                tag.location(),
                other.location()
            )))),
        }
    }
}
