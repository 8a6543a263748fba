//! The finished catalog, and the links between its templates.

use super::builder::CatalogBuilder;
use super::check::{Checker, Rules};
use super::error::{CatalogError, Mistake, Report};
use super::node::{Node, Place, quote};
use super::read::Reading;
use super::reference::EffectRef;
use super::template::Template;
use super::{schema, yaml};
use crate::model::Map;
use crate::model::tag::Select;
use crate::registry::{ClassRef, Registry};
use crate::table::world::EffectWorld;
use serde::de::DeserializeOwned;
use smol_str::SmolStr;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Debug};
use std::path::Path;
use std::sync::Arc;

/// Templates by id.
pub(super) struct Shelf<W: EffectWorld> {
    rules: Arc<Rules<W>>,
    templates: BTreeMap<SmolStr, Template<W>>,
    /// The links with overrides that the templates hold, so that following one in play is a look-up.
    pub(super) resolved: Map<EffectRef, Template<W>>,
    /// While loading: the definitions that have mistakes, with their messages.
    broken: BTreeMap<SmolStr, (Node, BTreeSet<String>)>,
    /// While loading: every source could be read, so an id that is absent is unknown.
    complete: bool,
}

impl<W: EffectWorld> Shelf<W> {
    pub(super) fn new(rules: Arc<Rules<W>>, complete: bool) -> Self {
        let (templates, resolved, broken) = Default::default();
        Shelf { rules, templates, resolved, broken, complete }
    }

    pub(super) fn add(
        &mut self,
        id: &SmolStr,
        template: Option<Template<W>>,
        definition: Node,
        mistakes: &[Mistake],
    ) {
        if let Some(template) = template {
            self.templates.insert(id.clone(), template);
        } else {
            let messages = mistakes.iter().map(|mistake| mistake.message.clone()).collect();
            self.broken.insert(id.clone(), (definition, messages));
        }
    }

    fn ready(&self, link: &EffectRef) -> Option<&Template<W>> {
        if link.is_plain() { self.templates.get(link.id()) } else { self.resolved.get(link) }
    }

    fn resolve(&self, link: &EffectRef, checker: &mut Checker<W>) -> Option<Template<W>> {
        match (self.templates.get(link.id()), self.broken.get(link.id())) {
            (Some(base), _) => {
                return checker.overridden(base.definition(), &BTreeSet::new(), link);
            }
            (_, Some((base, known))) if base.is_map() => {
                return checker.overridden(base, known, link);
            }
            (None, None) if self.complete => {
                let known = self.templates.keys().chain(self.broken.keys()).map(SmolStr::as_str);
                checker.report.unknown(&link.id.place, "template", link.id(), known);
            }
            _ => {}
        }
        None
    }

    /// Resolves the links that the checker has met, and those inside their overrides.
    pub(super) fn follow_links(&self, checker: &mut Checker<W>) -> Map<EffectRef, Template<W>> {
        // Templates may link in a circle, but only so many links are written.
        let (mut seen, mut resolved) = (Map::default(), Map::default());
        while let Some((holder, link)) = checker.links.pop() {
            let done = self.ready(&link).is_some() || resolved.contains_key(&link);
            if !done && seen.insert(link.key(), ()).is_none() {
                checker.report.template = holder;
                resolved.extend(self.resolve(&link, checker).map(|template| (link, template)));
            }
        }
        resolved
    }
}

/// The error for using a default catalog, which is what `#[serde(skip)]` leaves after a load.
fn never_loaded<T>(place: &Place, what: &str) -> Result<T, CatalogError> {
    let advice = "load one, and set it again after loading a save";
    let mut report = Report::default();
    report.add(place, format!("{what}: this catalog is the empty default; {advice}"));
    report.finish(None)
}

/// Statuses that were authored as data, all checked, by id.
///
/// It never changes, and a clone shares it. It is no part of a save: instances and
/// [`Template`]s are saved with their own values.
pub struct Catalog<W: EffectWorld>(Option<Arc<(Shelf<W>, CatalogBuilder<W>)>>);

impl<W: EffectWorld> Catalog<W> {
    pub(super) fn new(shelf: Shelf<W>, sources: CatalogBuilder<W>) -> Self {
        Catalog(Some(Arc::new((shelf, sources))))
    }

    /// Starts a catalog that has other sources than files, another tick rate, or an icon check.
    pub fn builder() -> CatalogBuilder<W> {
        CatalogBuilder::new()
    }

    /// Makes one catalog of these YAML files: `Catalog::load(["statuses.yaml"])`. It checks spans
    /// against 32 Hz, as does [`from_yaml`](Self::from_yaml); for another rate use the
    /// [`builder`](Self::builder).
    ///
    /// # Errors
    /// With every mistake in every file.
    pub fn load(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, CatalogError> {
        paths.into_iter().fold(Self::builder(), CatalogBuilder::file).build()
    }

    /// Makes a catalog of YAML text.
    ///
    /// # Errors
    /// With every mistake in it.
    pub fn from_yaml(text: &str) -> Result<Self, CatalogError> {
        Self::builder().yaml("catalog", text).build()
    }

    /// Reads its files again. Live instances, clones and templates already taken keep their values.
    ///
    /// # Errors
    /// With every mistake in every file, or if this is the empty default, which has no files. The
    /// catalog then stays as it was.
    pub fn reload(&mut self) -> Result<(), CatalogError> {
        let Some(loaded) = &self.0 else {
            return never_loaded(&Place::default(), "there is nothing to reload");
        };
        *self = loaded.1.clone().build()?;
        Ok(())
    }

    /// The template with this id.
    pub fn get(&self, id: &str) -> Option<&Template<W>> {
        self.0.as_ref()?.0.templates.get(id)
    }

    /// The template with this id, to keep.
    ///
    /// # Errors
    /// If there is none, with the id that was probably meant.
    pub fn template(&self, id: &str) -> Result<Template<W>, CatalogError> {
        self.get(id).cloned().map_or_else(|| self.resolve(&EffectRef::new(id)), Ok)
    }

    /// The template that a reference names, with its overrides merged in and checked.
    ///
    /// A reference with no overrides, or one that a template of this catalog holds, is only looked
    /// up. Any other costs about as much as loading a template, so keep the result.
    ///
    /// # Errors
    /// If the id is unknown, or an override changes what is locked or gives a bad value.
    pub fn resolve(&self, reference: &EffectRef) -> Result<Template<W>, CatalogError> {
        let Some(loaded) = &self.0 else {
            let what = format!("unknown template {}", quote(reference.id()));
            return never_loaded(&reference.id.place, &what);
        };
        match loaded.0.ready(reference) {
            Some(template) => Ok(template.clone()),
            None => self.checking(|shelf, checker| shelf.resolve(reference, checker)),
        }
    }

    /// Reads a YAML file of the game's own as a `T`, as strictly as a catalog.
    ///
    /// # Errors
    /// With every unknown key and bad value, and every [`EffectRef`] that does not resolve.
    pub fn read<T: DeserializeOwned>(&self, path: impl AsRef<Path>) -> Result<T, CatalogError> {
        self.read_from(|report| yaml::file(path.as_ref(), report))
    }

    /// [`read`](Self::read), for text. Mistakes give `name` as their file.
    ///
    /// # Errors
    /// As for `read`.
    pub fn read_yaml<T: DeserializeOwned>(
        &self,
        name: &str,
        text: &str,
    ) -> Result<T, CatalogError> {
        self.read_from(|report| yaml::bytes(name, text.as_bytes(), report))
    }

    fn read_from<T: DeserializeOwned>(
        &self,
        parse: impl FnOnce(&mut Report) -> Option<Node>,
    ) -> Result<T, CatalogError> {
        self.checking(|_, checker| {
            let root = &parse(&mut checker.report)?;
            let label = root.place.source.as_ref().map_or("", |source| &source.name);
            let label = label.rsplit(['/', '\\']).next().unwrap_or(label);
            checker.read(&Reading { root, label, read: &|from| T::deserialize(from) })
        })
    }

    fn checking<T>(
        &self,
        work: impl FnOnce(&Shelf<W>, &mut Checker<W>) -> Option<T>,
    ) -> Result<T, CatalogError> {
        let Some(loaded) = &self.0 else { return Self::builder().build()?.checking(work) };
        let mut checker = Checker::new(&loaded.0.rules);
        let value = work(&loaded.0, &mut checker);
        loaded.0.follow_links(&mut checker);
        checker.report.finish(value)
    }

    /// Every template, sorted by id.
    pub fn templates(&self) -> impl ExactSizeIterator<Item = &Template<W>> + Clone {
        self.0.as_ref().map(|loaded| loaded.0.templates.values()).unwrap_or_default()
    }

    /// The templates of the class `X`, or that carry the tag `X`, sorted by id.
    pub fn matching<X: Select + ?Sized>(&self) -> impl Iterator<Item = &Template<W>> {
        self.templates().filter(|template| template.is::<X>())
    }

    /// How many templates there are.
    pub fn len(&self) -> usize {
        self.templates().len()
    }

    /// Whether there are no templates.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The game's own classes that no template uses, sorted by name.
    pub fn unused_classes(&self) -> Vec<ClassRef<W>> {
        let library = crate::library::classes::<W>().map(|class| class.shape.name);
        let used: BTreeSet<_> = self.templates().map(|it| it.name()).chain(library).collect();
        let unused = |shelf: &Shelf<W>, _: &mut Checker<W>| {
            Some(shelf.rules.registry.classes().filter(|it| !used.contains(it.name())).collect())
        };
        self.checking(unused).unwrap_or_default()
    }

    /// A JSON Schema (draft 7) of a catalog file for this world, with which an editor can complete
    /// and check one. Links and the checks of classes are beyond it.
    ///
    /// # Errors
    /// If two classes or tags have one name.
    pub fn json_schema() -> Result<String, CatalogError> {
        Ok(format!("{:#}\n", schema::of(&Registry::<W>::new()?)))
    }
}

/// A catalog with no templates.
impl<W: EffectWorld> Default for Catalog<W> {
    fn default() -> Self {
        Catalog(None)
    }
}

impl<W: EffectWorld> Clone for Catalog<W> {
    fn clone(&self) -> Self {
        Catalog(self.0.clone())
    }
}

impl<W: EffectWorld> Debug for Catalog<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.templates().map(Template::id)).finish()
    }
}
