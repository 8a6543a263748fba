//! Finds the keys that a type drops out of a deserializer's sight.
//!
//! A flattened struct or an internally tagged enum buffers its map, and says nothing of the keys
//! that it does not know. A key was dropped if spoiling its value spoils nothing.

use super::error::Report;
use super::node::Node;
use super::read::{Opaque, Reading, Repairs, address, is_struct};
use super::reader::Error;

const TOO_LARGE: &str = "this is too large to check; split it";

/// A map in which no key was dropped. Each test reads the whole value, so maps like it get none.
struct Sound {
    like: Opaque,
    /// For a map inside a buffer, the sound map that was buffered.
    within: Option<usize>,
    /// The entries that chose a variant.
    tags: Vec<(Node, Node)>,
}

impl Sound {
    fn covers(&self, map: &Opaque, within: Option<usize>) -> bool {
        let has = |key: &Node| self.like.node.get(key.name()).is_some();
        (&self.like.site, &self.like.expected, self.within) == (&map.site, &map.expected, within)
            && map.node.entries().iter().all(|(key, _)| has(key))
            && self.tags.iter().all(|(key, value)| map.node.get(key.name()) == Some(value))
    }
}

pub(super) fn find<T>(
    reading: &Reading<T>,
    maps: Vec<Opaque>,
    repairs: &mut Repairs,
    report: &mut Report,
) {
    let (mut sound, mut outer) = (Vec::<Sound>::new(), None);
    for map in maps {
        let direct = is_struct(&map.expected);
        let within = outer.filter(|_| !direct);
        let mut known = sound.iter().rposition(|it| it.covers(&map, within));
        if known.is_none() && repairs.left_alone(&map) {
            if repairs.is_spent() {
                return report.add(&map.node.place, TOO_LARGE);
            }
            let (before, mut tags) = (report.len(), Vec::new());
            // An untagged enum is left alone: there a spoilt value may only select another variant.
            let has_fields = direct
                || reading.spoil(map.address, repairs).is_some_and(|failure| {
                    matches!(failure.error, Error::Wrong { expected, .. } if is_struct(&expected))
                });
            for (key, value) in map.node.entries().iter().filter(|_| has_fields) {
                if repairs.is_spent() {
                    return report.add(&key.place, TOO_LARGE);
                }
                match reading.spoil(address(value), repairs) {
                    None => drop(report.unknown(&key.place, "key", key.name(), std::iter::empty())),
                    Some(failure) if chose_variant(&failure.error) => {
                        tags.push((key.clone(), value.clone()));
                    }
                    Some(_) => {}
                }
            }
            if report.len() == before && (direct || within.is_some()) {
                known = Some(sound.len());
                sound.push(Sound { like: map, within, tags });
            }
        }
        if direct {
            outer = known;
        }
    }
}

fn chose_variant(error: &Error) -> bool {
    match error {
        Error::Unknown { what, .. } => *what == "choice",
        Error::Other(message) => message.contains("unknown choice"),
        _ => false,
    }
}
