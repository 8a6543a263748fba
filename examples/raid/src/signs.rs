//! What the raid makes of a status's look: a marker over its holder and a ring at its feet.

use effect_core::Look;
use effect_vfx::{Color, Element, Marker};
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

const SHAPES: [(&str, Marker); 7] = [
    ("target", Marker::Target),
    ("stack", Marker::Stack),
    ("spread", Marker::Spread),
    ("pointer", Marker::Pointer),
    ("gaze", Marker::Gaze),
    ("shield", Marker::Shield),
    ("star", Marker::Star),
];

pub(crate) struct Signs {
    pub(crate) marker: Option<Marker>,
    pub(crate) ring: Option<Color>,
}

impl Signs {
    /// Reads `marker` and `extra.ring`, or says what is wrong with them.
    pub(crate) fn of(look: &Look) -> Result<Signs, String> {
        if let Some((key, _)) = look.extras().find(|(key, _)| *key != "ring") {
            return Err(format!("the only key of `extra` is `ring`, not {key:?}"));
        }
        let ring = look.extra("ring").map(str::parse::<Color>).transpose();
        let ring = ring.map_err(|error| error.to_string())?;
        Ok(Signs { marker: look.marker().map(marker).transpose()?, ring })
    }
}

fn marker(name: &str) -> Result<Marker, String> {
    let name = name.to_lowercase();
    let shape = SHAPES.iter().find(|(known, _)| *known == name).map(|&(_, marker)| marker);
    let element = || Element::deserialize(StrDeserializer::<Error>::new(&name)).ok();
    shape.or_else(|| element().map(Marker::Element)).ok_or_else(|| {
        let shapes = SHAPES.map(|(known, _)| known).join(", ");
        format!("no marker is called {name:?}; write an element, or one of {shapes}")
    })
}
