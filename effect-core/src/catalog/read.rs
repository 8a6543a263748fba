//! Reads a node as a Rust type, and finds every mistake in it.
//!
//! Serde stops at its first error. So the value is read again after each one, with a stand-in for
//! the node at fault, until it reads through. A value with no mistakes is read once.

use super::error::Report;
use super::node::{Entry, Node, quote};
use super::probe::Names;
use super::reader::{Error, Reader};
use super::reference::{EffectRef, Links};
use crate::model::Map;
use crate::model::tag::TagRef;
use crate::registry::declared_tags;
use serde::de::DeserializeOwned;
use smol_str::SmolStr;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

/// How many nodes all the readings of one value may visit.
const MAX_VISITS: usize = 20_000_000;

/// Past this many mistakes in a load, only the first of each value is looked for.
const MAX_PURSUED: usize = 1000;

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
pub(super) fn address(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}

#[derive(Default)]
pub(super) struct Repairs {
    patches: Map<usize, Patch>,
    /// The keys that were found missing from a map.
    lacking: Map<usize, Vec<&'static str>>,
    /// The keys under which a quoted number was refused as text.
    numeric: BTreeSet<SmolStr>,
    visits: Cell<usize>,
}

impl Repairs {
    pub(super) fn is_spent(&self) -> bool {
        self.visits.get() > MAX_VISITS
    }

    /// Whether a map was read with no stand-in among its values.
    pub(super) fn left_alone(&self, map: &Opaque) -> bool {
        let is_patched = |(_, value): &Entry| {
            matches!(self.patches.get(&address(value)), Some(Patch::StandIn | Patch::Skip))
        };
        !self.lacking.contains_key(&map.address) && !map.node.entries().iter().any(is_patched)
    }
}

pub(super) struct Failure {
    address: usize,
    node: Node,
    label: String,
    pub(super) error: Error,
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
    /// A quoted number was given as text to a type that did not say what it wants.
    quoted: bool,
}

/// A map whose keys were handed over without knowing which are wanted.
pub(super) struct Opaque {
    pub(super) address: usize,
    pub(super) node: Node,
    pub(super) site: SmolStr,
    /// What its visitor said that it expects.
    pub(super) expected: String,
}

/// One attempt.
pub(super) struct Pass<'a> {
    repairs: &'a Repairs,
    found: RefCell<Findings>,
    pub(super) stand_ins: Cell<usize>,
}

impl Pass<'_> {
    pub(super) fn patch(&self, node: &Node) -> Option<Patch> {
        self.repairs.visits.update(|count| count + 1);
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
        self.repairs.visits.update(|count| count + 1);
        self.found.borrow_mut().unknown.push((address(map), key.clone(), known));
    }

    pub(super) fn add_opaque(&self, at: Reader, expected: String) {
        let (address, node, site) = (address(at.node), at.node.clone(), at.site.into());
        self.found.borrow_mut().opaque.push(Opaque { address, node, site, expected });
    }

    /// Whether a quoted number here is to be given as text, to a type that would take anything.
    pub(super) fn keeps_quotes(&self, at: Reader) -> bool {
        let keeps = !at.loose && !self.repairs.numeric.contains(at.label);
        self.found.borrow_mut().quoted |= keeps;
        keeps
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
        let mut seen = Links::default();
        let value = self.mend(report, &mut seen);
        links.extend(seen.written_in(self.root));
        value
    }

    fn mend(&self, report: &mut Report, links: &mut Links) -> Option<T> {
        let (mut repairs, mut meant) = (Repairs::default(), Map::default());
        loop {
            let (value, found) = self.attempt(&repairs, links);
            for (map, key, known) in found.unknown {
                meant.entry((map, key.clone())).or_insert_with(|| {
                    report.unknown(&key.place, "key", key.name(), known.iter().copied())
                });
            }
            let Some(failure) = found.failure else {
                super::ignored::find(self, found.opaque, &mut repairs, report);
                let loose = repairs.patches.values().all(|&patch| patch == Patch::Loose);
                return value.filter(|_| loose && repairs.lacking.is_empty());
            };
            if repairs.is_spent() {
                report.add(
                    &failure.node.place,
                    "checking stopped here; mend the rest, or split this",
                );
                return None;
            }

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
            if found.quoted
                && failure.culprit().is_some_and(|(key, _)| repairs.numeric.insert(key.into()))
            {
                continue;
            }
            let next = match patch {
                None if found.quoted && matches!(failure.error, Error::Other(_)) => Patch::Loose,
                None | Some(Patch::Loose) => {
                    if !failure.secondary {
                        failure.tell(report);
                    }
                    Patch::StandIn
                }
                Some(_) => Patch::Skip,
            };
            let hopeless = failure.address == address(self.root) || report.len() > MAX_PURSUED;
            if hopeless && next != Patch::Loose {
                return None;
            }
            repairs.patches.insert(failure.address, next);
        }
    }

    fn attempt(&self, repairs: &Repairs, links: &mut Links) -> (Option<T>, Findings) {
        let (found, stand_ins) = Default::default();
        let pass = Pass { repairs, found, stand_ins };
        let loose = pass.patch(self.root) == Some(Patch::Loose);
        let (node, label) = (self.root, self.label);
        let reader = Reader { node, label, site: label, buffered: false, pass: &pass, loose };
        let result = links.gather(|| reader.noting(|| (self.read)(reader)));
        (result.ok(), pass.found.take())
    }

    /// What goes wrong when the node at this address is spoilt.
    pub(super) fn spoil(&self, address: usize, repairs: &mut Repairs) -> Option<Failure> {
        let before = repairs.patches.insert(address, Patch::Spoil);
        let failure = self.attempt(repairs, &mut Links::default()).1.failure;
        match before {
            Some(patch) => repairs.patches.insert(address, patch),
            None => repairs.patches.remove(&address),
        };
        failure
    }
}

pub(super) fn is_struct(expected: &str) -> bool {
    expected.starts_with("struct ") || expected.starts_with("internally tagged enum ")
}

impl Failure {
    /// A type that buffers its input fails as a whole, but may name the text at fault. This finds
    /// that scalar, and the key that it is under.
    fn culprit(&self) -> Option<(&str, &Node)> {
        let (Error::Wrong { text: Some(text), .. } | Error::Unknown { name: text, .. }) =
            &self.error
        else {
            return None;
        };
        let is_it = |node: &&Node| node.text() == Some(text);
        let holds = |(_, value): &&Entry| value.items().iter().any(|item| is_it(&item));
        let parent = self.node.all().find(|map| map.entries().iter().any(|entry| holds(&entry)));
        match parent.and_then(|map| map.entries().iter().find(holds)) {
            Some((key, value)) => Some((key.name(), value.items().iter().find(is_it)?)),
            None => Some((&self.label, self.node.all().find(is_it)?)),
        }
    }

    fn tell(&self, report: &mut Report) {
        let (label, node) = self.culprit().unwrap_or((&self.label, &self.node));
        let label = quote(label);
        match &self.error {
            Error::Missing(key) => report.add(&node.place, format!("{label} needs `{key}`")),
            Error::Unknown { what, name, known } => {
                report.unknown(&node.place, what, name, known.iter().copied());
            }
            Error::Wrong { expected, .. } => {
                let (expected, found) = (in_plain_words(expected), node.describe());
                report.add(&node.place, format!("{label} must be {expected}, not {found}"));
            }
            // A `TagRef` speaks to a programmer whose save is old.
            Error::Other(message)
                if message.starts_with("no tag is named") && node.text().is_some() =>
            {
                let known: BTreeSet<_> = declared_tags().map(TagRef::name).collect();
                report.unknown(&node.place, "tag", node.name(), known.iter().copied());
            }
            Error::Other(message) => report.add(&node.place, format!("{label}: {message}")),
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
