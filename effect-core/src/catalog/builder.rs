//! Gathers sources, and makes one catalog of them.

use super::check::{Checker, IconTest, LookCheck, Rules};
use super::error::{CatalogError, Report};
use super::node::{Node, Place, quote};
use super::shelf::{Catalog, Shelf};
use super::{read, yaml};
use crate::model::look::Look;
use crate::model::problems::Problems;
use crate::registry::Registry;
use crate::table::world::EffectWorld;
use serde::Deserializer;
use smol_str::SmolStr;
use std::collections::BTreeMap;
use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// The sources of a [`Catalog`], and what they are checked against.
///
/// No method fails: [`build`](Self::build) reports everything at once.
#[must_use = "a builder does nothing until `build` is called"]
pub struct CatalogBuilder<W: EffectWorld> {
    inputs: Vec<Input>,
    hz: u32,
    icons: Option<Arc<IconTest>>,
    looks: Option<LookCheck>,
    world: PhantomData<fn() -> W>,
}

#[derive(Clone)]
enum Input {
    File(PathBuf),
    Read(Option<Node>, Report),
}

impl<W: EffectWorld> CatalogBuilder<W> {
    pub(super) fn new() -> Self {
        CatalogBuilder { inputs: Vec::new(), hz: 32, icons: None, looks: None, world: PhantomData }
    }

    fn with(mut self, read: impl FnOnce(&mut Report) -> Option<Node>) -> Self {
        let mut report = Report::default();
        self.inputs.push(Input::Read(read(&mut report), report));
        self
    }

    /// Adds a YAML file, which is read by `build` and by each [`Catalog::reload`]. JSON is YAML too.
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        self.inputs.push(Input::File(path.as_ref().into()));
        self
    }

    /// Adds YAML text. Mistakes give `name` as their file.
    pub fn yaml(self, name: &str, text: &str) -> Self {
        self.yaml_bytes(name, text.as_bytes())
    }

    /// Adds the bytes of a YAML file, as an asset loader has them.
    pub fn yaml_bytes(self, name: &str, bytes: &[u8]) -> Self {
        self.with(|report| yaml::bytes(name, bytes, report))
    }

    /// Adds templates from any self-describing serde format. Its mistakes have no lines.
    pub fn data<'de>(self, name: &str, from: impl Deserializer<'de>) -> Self {
        let place = &Place::within(name, String::new());
        let node = Node::read(from, place, "a map of ids to templates");
        self.with(|report| node.map_err(|error| report.add(place, error.to_string())).ok())
    }

    /// The tick rate that spans are checked against. The default is 32.
    ///
    /// # Panics
    /// If `hz` is zero.
    pub fn hz(self, hz: u32) -> Self {
        assert!(hz > 0, "the tick rate must be at least 1 Hz");
        CatalogBuilder { hz, ..self }
    }

    /// Makes it a mistake to name an icon for which `exists` is false.
    pub fn icons(self, exists: impl Fn(&str) -> bool + Send + Sync + 'static) -> Self {
        CatalogBuilder { icons: Some(Arc::new(exists)), ..self }
    }

    /// Makes it a mistake to name an icon that is not a file inside this folder.
    pub fn icon_folder(self, folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref().to_owned();
        self.icons(move |name| {
            let inside = Path::new(name).components().all(|it| matches!(it, Component::Normal(_)));
            inside && folder.join(name).is_file()
        })
    }

    /// Checks every look, those that references override included, for what only the game knows:
    /// its markers and its own keys. A problem's field is written `marker` or `extra.ring`.
    pub fn looks(self, check: fn(&Look, &mut Problems)) -> Self {
        CatalogBuilder { looks: Some(check), ..self }
    }

    /// Reads and checks everything. The time taken is in proportion to the size of the sources,
    /// where a marker or a link with overrides counts as a copy of its template.
    ///
    /// # Errors
    /// With every mistake in every source, or if two classes or tags have one name.
    pub fn build(self) -> Result<Catalog<W>, CatalogError> {
        let (registry, icons) = (Registry::new()?, self.icons.clone());
        let rules = Arc::new(Rules { registry, hz: self.hz, icons, looks: self.looks });
        let mut checker = Checker::new(&rules);
        let (written, complete) = self.definitions(&mut checker.report);

        let mut shelf = Shelf::new(rules.clone(), complete);
        for (id, definition) in &written {
            let before = checker.report.len();
            checker.report.template = Some(id.clone());
            checker.icon(definition);
            let definition = match definition.get("marker_of") {
                Some(of) => {
                    let original = original(of, &written, complete, &mut checker.report);
                    checker.marker(definition, of, original)
                }
                None => definition.clone(),
            };
            let template = checker.template(id, &definition);
            shelf.add(id, template, definition, &checker.report.mistakes[before..]);
        }
        shelf.resolved = shelf.follow_links(&mut checker);
        checker.report.finish(Some(Catalog::new(shelf, self)))
    }

    /// Every definition by its id, and whether every source could be read.
    fn definitions(&self, report: &mut Report) -> (BTreeMap<SmolStr, Node>, bool) {
        let (mut all, mut complete) = (BTreeMap::<SmolStr, Node>::new(), true);
        for input in &self.inputs {
            let root = match input {
                Input::File(path) => yaml::file(path, report),
                Input::Read(root, found) => {
                    report.mistakes.extend_from_slice(&found.mistakes);
                    root.clone()
                }
            };
            if let Some(root) = root.as_ref().filter(|root| !root.is_map()) {
                let found = root.describe();
                report.add(
                    &root.place,
                    format!("a catalog maps ids to templates, but this is {found}"),
                );
            }
            complete &= root.as_ref().is_some_and(Node::is_map);
            for (key, definition) in root.iter().flat_map(Node::entries) {
                let id = key.name();
                if id.starts_with('.') || id == "$schema" {
                    continue;
                }
                if id.is_empty() || id.trim() != id {
                    report.add(&key.place, "an id cannot be empty, or start or end with a space");
                } else if let Some(first) = all.get(id) {
                    report.add(&key.place, yaml::given_twice(id, &first.place));
                } else {
                    all.insert(id.into(), definition.clone());
                }
            }
        }
        (all, complete)
    }
}

/// The definition that `marker_of` names.
fn original<'a>(
    of: &Node,
    written: &'a BTreeMap<SmolStr, Node>,
    complete: bool,
    report: &mut Report,
) -> Option<&'a Node> {
    let id: SmolStr = read::value(of, "marker_of", report)?;
    match written.get(&id) {
        Some(original) if original.get("marker_of").is_none() => return Some(original),
        Some(_) => {
            report.add(&of.place, format!("{} is itself a marker; name its original", quote(&id)))
        }
        None if complete => {
            report.unknown(&of.place, "template", &id, written.keys().map(SmolStr::as_str));
        }
        None => {}
    }
    None
}

impl<W: EffectWorld> Clone for CatalogBuilder<W> {
    fn clone(&self) -> Self {
        CatalogBuilder { inputs: self.inputs.clone(), icons: self.icons.clone(), ..*self }
    }
}

impl<W: EffectWorld> Debug for CatalogBuilder<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CatalogBuilder").field("hz", &self.hz).finish_non_exhaustive()
    }
}
