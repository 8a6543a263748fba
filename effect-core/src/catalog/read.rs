//! Reads a node as a Rust type, and finds every mistake in it.
//!
//! Serde stops at its first error. So the value is read again after each one, with a stand-in for
//! the node at fault, until it reads through. A value with no mistakes is read once.

use super::error::Report;
use super::node::{Node, quote};
use super::probe::Names;
use super::reader::{Error, Reader};
use super::reference::{EffectRef, Links};
use crate::model::Map;
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};

/// Bounds the time that one hopeless value takes.
const MAX_PASSES: usize = 500;

/// How a node is treated after it has failed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Patch {
    /// The quoted numbers in it are tried as numbers.
    Loose,
    StandIn,
    /// It is left out, as its type refused the stand-in too.
    Skip,
    /// It is replaced by what no type accepts, to see whether anything reads it.
    Spoil,
}

/// Nodes are known by their addresses, which hold still while the root is borrowed.
fn address(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}

#[derive(Default)]
struct Repairs {
    patches: Map<usize, Patch>,
    lacking: Map<usize, Vec<&'static str>>,
}

struct Failure {
    address: usize,
    node: Node,
    label: String,
    error: Error,
    /// It may follow from a stand-in, and so is not the author's.
    secondary: bool,
}

/// What one attempt has found.
#[derive(Default)]
struct Findings {
    failure: Option<Failure>,
    /// The address of a map, a key of it, and the keys that it may have.
    unknown: Vec<(usize, Node, Names)>,
    opaque: Vec<Opaque>,
}

/// A map whose keys were handed over without knowing which are wanted.
struct Opaque {
    address: usize,
    map: Node,
    /// It is known to be read as a struct.
    is_struct: bool,
}

/// One attempt.
pub(super) struct Pass<'a> {
    repairs: &'a Repairs,
    found: RefCell<Findings>,
    pub(super) stand_ins: Cell<usize>,
    /// A quoted number was given as text to a type that did not say what it wants.
    pub(super) quoted: Cell<bool>,
}

impl Pass<'_> {
    pub(super) fn patch(&self, node: &Node) -> Option<Patch> {
        self.repairs.patches.get(&address(node)).copied()
    }

    pub(super) fn lacking(&self, node: &Node) -> &[&'static str] {
        self.repairs.lacking.get(&address(node)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn note(&self, at: Reader, error: Option<&Error>, secondary: bool) {
        let failure = &mut self.found.borrow_mut().failure;
        *failure = error.map(|error| {
            failure.take().unwrap_or_else(|| Failure {
                address: address(at.node),
                node: at.node.clone(),
                label: at.label.into(),
                error: error.clone(),
                secondary,
            })
        });
    }

    pub(super) fn add_unknown(&self, map: &Node, key: &Node, known: Names) {
        self.found.borrow_mut().unknown.push((address(map), key.clone(), known));
    }

    pub(super) fn add_opaque(&self, map: &Node, expected: &str) {
        if expected != "a map" {
            let (address, map, is_struct) = (address(map), map.clone(), is_struct(expected));
            self.found.borrow_mut().opaque.push(Opaque { address, map, is_struct });
        }
    }
}

/// One node, to be read as one type.
pub(super) struct Reading<'a, T> {
    pub(super) root: &'a Node,
    pub(super) label: &'a str,
    pub(super) read: &'a dyn Fn(Reader) -> Result<T, Error>,
}

/// Reads a value that holds no references.
pub(super) fn value<T: DeserializeOwned>(
    root: &Node,
    label: &str,
    report: &mut Report,
) -> Option<T> {
    Reading { root, label, read: &|from| T::deserialize(from) }.run(report, &mut Vec::new())
}

impl<T> Reading<'_, T> {
    /// The value, unless it would hold a stand-in. Every reference in it is added to `links`.
    pub(super) fn run(&self, report: &mut Report, links: &mut Vec<EffectRef>) -> Option<T> {
        let (mut repairs, mut meant) = (Repairs::default(), Map::default());
        for _ in 0..MAX_PASSES {
            let (value, found, quoted, seen) = self.attempt(&repairs);
            links.extend(seen.written_in(self.root));
            for (map, key, known) in found.unknown {
                meant.entry((map, key.clone())).or_insert_with(|| {
                    report.unknown(&key.place, "key", key.name(), known.iter().copied())
                });
            }
            let Some(failure) = found.failure else {
                self.find_ignored_keys(found.opaque, &mut repairs, report);
                let loose = repairs.patches.values().all(|&patch| patch == Patch::Loose);
                return value.filter(|_| loose && repairs.lacking.is_empty());
            };

            let patch = repairs.patches.get(&failure.address).copied();
            if let Error::Missing(key) = failure.error {
                let lacking = repairs.lacking.entry(failure.address).or_default();
                if !lacking.contains(&key) {
                    lacking.push(key);
                    let misspelt = |(&(map, _), &name)| map == failure.address && name == Some(key);
                    // A stand-in for the tag of an enum selects a variant that nobody asked for.
                    let guessed = failure.secondary
                        && found.opaque.iter().any(|it| it.address == failure.address);
                    if failure.node.get(key).is_none() && !guessed && !meant.iter().any(misspelt) {
                        failure.tell(report);
                    }
                    continue;
                }
            }
            let next = match patch {
                None if quoted => Patch::Loose,
                None | Some(Patch::Loose) => {
                    if !failure.secondary {
                        failure.tell(report);
                    }
                    Patch::StandIn
                }
                Some(_) => Patch::Skip,
            };
            if failure.address == address(self.root) && next != Patch::Loose {
                return None;
            }
            repairs.patches.insert(failure.address, next);
        }
        report.add(&self.root.place, "there may be more mistakes here; mend these first");
        None
    }

    fn attempt(&self, repairs: &Repairs) -> (Option<T>, Findings, bool, Links) {
        let (found, stand_ins, quoted) = Default::default();
        let pass = Pass { repairs, found, stand_ins, quoted };
        let loose = pass.patch(self.root) == Some(Patch::Loose);
        let reader = Reader { node: self.root, label: self.label, pass: &pass, loose };
        let (result, links) = Links::during(|| reader.noting(|| (self.read)(reader)));
        (result.ok(), pass.found.take(), pass.quoted.get(), links)
    }

    /// A flattened struct or an internally tagged enum drops the keys that it does not know, out of
    /// a deserializer's sight. A key was dropped if spoiling its value spoils nothing.
    fn find_ignored_keys(&self, mut maps: Vec<Opaque>, repairs: &mut Repairs, report: &mut Report) {
        maps.retain(|Opaque { address: at, map, .. }| {
            let is_patched = |(_, value): &(Node, Node)| {
                matches!(repairs.patches.get(&address(value)), Some(Patch::StandIn | Patch::Skip))
            };
            !repairs.lacking.contains_key(at) && !map.entries().iter().any(is_patched)
        });
        let mut spoil = |address: usize| {
            let before = repairs.patches.insert(address, Patch::Spoil);
            let failure = self.attempt(repairs).1.failure;
            match before {
                Some(patch) => repairs.patches.insert(address, patch),
                None => repairs.patches.remove(&address),
            };
            failure.map(|failure| failure.error)
        };
        for Opaque { address: at, map, is_struct: known } in maps {
            // An untagged enum is left alone: there a spoilt value may only select another variant.
            let has_fields = known
                || matches!(spoil(at), Some(Error::Wrong { expected, .. }) if is_struct(&expected));
            for (key, value) in map.entries().iter().filter(|_| has_fields) {
                if spoil(address(value)).is_none() {
                    report.unknown(&key.place, "key", key.name(), std::iter::empty());
                }
            }
        }
    }
}

fn is_struct(expected: &str) -> bool {
    expected.starts_with("struct ") || expected.starts_with("internally tagged enum ")
}

impl Failure {
    fn tell(&self, report: &mut Report) {
        // A type that buffers its input fails as a whole, but may name the text at fault.
        let culprit = |text: &str| self.node.find(&|node| node.text() == Some(text));
        let label = quote(&self.label);
        match &self.error {
            Error::Missing(key) => report.add(&self.node.place, format!("{label} needs `{key}`")),
            Error::Unknown { what, name, known } => {
                let place = &culprit(name).unwrap_or(&self.node).place;
                report.unknown(place, what, name, known.iter().copied());
            }
            Error::Wrong { expected, text } => {
                let node = text.as_deref().and_then(culprit).unwrap_or(&self.node);
                let holds = |entry: &&(Node, Node)| std::ptr::eq(&entry.1, node);
                let parent = self.node.find(&|map| map.entries().iter().any(|it| holds(&it)));
                let key = parent.and_then(|map| map.entries().iter().find(holds));
                let label = key.map_or(label, |entry| quote(entry.0.name()));
                let (expected, found) = (in_plain_words(expected), node.describe());
                report.add(&node.place, format!("{label} must be {expected}, not {found}"));
            }
            Error::Other(message) => report.add(&self.node.place, format!("{label}: {message}")),
        }
    }
}

fn in_plain_words(expected: &str) -> &str {
    match expected {
        "f32" | "f64" => "a number",
        "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number in range",
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number in range, 0 or more",
        "a boolean" => "`true` or `false`",
        "a string" => "text (put it in quotes)",
        "a sequence" => "a list",
        _ if is_struct(expected) => "a map",
        _ => expected,
    }
}
