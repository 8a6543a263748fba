use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// An sRGB colour with straight alpha. In files it is the text `"#rrggbb"` or `"#rrggbbaa"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 255 is full.
    pub a: u8,
}

impl Color {
    /// Orange, for ground to leave.
    pub const DANGER: Self = Self::rgb(255, 150, 60);
    /// Teal, for ground to stand on.
    pub const SAFE: Self = Self::rgb(70, 225, 190);
    /// White.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// With its opacity multiplied by `factor`.
    #[must_use]
    pub fn faded(self, factor: f32) -> Self {
        Self { a: (f32::from(self.a) * factor + 0.5) as u8, ..self }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a == 255 { Ok(()) } else { write!(f, "{:02x}", self.a) }
    }
}

/// The text that was not a colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseColorError(String);

impl fmt::Display for ParseColorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a colour; write \"#rrggbb\" or \"#rrggbbaa\"", self.0)
    }
}

impl std::error::Error for ParseColorError {}

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, ParseColorError> {
        // `from_str_radix` alone would accept a sign.
        let digits = text
            .trim()
            .strip_prefix('#')
            .filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
        let [r, g, b, a] =
            match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
                Some((6, Ok(rgb))) => (rgb << 8 | 0xff).to_be_bytes(),
                Some((8, Ok(rgba))) => rgba.to_be_bytes(),
                _ => return Err(ParseColorError(text.to_owned())),
            };
        Ok(Self { r, g, b, a })
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_text(deserializer)?.parse().map_err(de::Error::custom)
    }
}

fn read_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    struct Text;

    impl de::Visitor<'_> for Text {
        type Value = String;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a colour in quotes, such as \"#ff8800\"")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<String, E> {
            Ok(text.to_owned())
        }

        fn visit_unit<E: de::Error>(self) -> Result<String, E> {
            Err(E::custom(
                "the colour is empty; put it in quotes, such as \"#ff8800\", as a bare # starts a comment",
            ))
        }
    }

    if deserializer.is_human_readable() {
        deserializer.deserialize_any(Text)
    } else {
        deserializer.deserialize_str(Text)
    }
}

/// An optional colour whose absence is spelled `auto`. YAML reads `color: #ff0000` as null followed by
/// a comment, which a plain `Option` would accept in silence.
pub(crate) mod auto {
    use super::{Color, Deserializer, Serialize, Serializer, de, read_text};

    pub(crate) fn serialize<S: Serializer>(
        color: &Option<Color>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        match color {
            Some(color) => color.serialize(serializer),
            None => serializer.serialize_str("auto"),
        }
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Color>, D::Error> {
        let text = read_text(deserializer)?;
        if text.eq_ignore_ascii_case("auto") {
            Ok(None)
        } else {
            text.parse().map(Some).map_err(de::Error::custom)
        }
    }

    #[cfg(feature = "schemars")]
    pub(crate) fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [generator.subschema_for::<Color>(), { "const": "auto" }] })
    }
}

#[cfg(feature = "schemars")]
impl schemars::JsonSchema for Color {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Color".into()
    }

    fn schema_id() -> std::borrow::Cow<'static, str> {
        concat!(module_path!(), "::Color").into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "pattern": "^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$" })
    }
}
