//! What the raid makes of a status's look: a marker over its holder and a ring at its feet.

use effect_core::{Look, Problems};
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
    pub(crate) fn of(look: &Look) -> Signs {
        let ring = look.extra("ring").and_then(|color| color.parse().ok());
        Signs { marker: look.marker().and_then(|name| marker(name).ok()), ring }
    }

    /// Reports, when files are loaded, whatever [`of`](Self::of) would pass over.
    pub(crate) fn check(look: &Look, problems: &mut Problems) {
        if let Some(Err(why)) = look.marker().map(marker) {
            problems.add("marker", why);
        }
        for (key, value) in look.extras() {
            if key != "ring" {
                problems.add(format!("extra.{key}"), "the only key of `extra` is `ring`");
            } else if let Err(why) = value.parse::<Color>() {
                problems.add("extra.ring", why.to_string());
            }
        }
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
