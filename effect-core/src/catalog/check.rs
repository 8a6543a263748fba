//! From a definition to a template, and from a template and overrides to another.

use super::error::Report;
use super::node::{Node, Place, quote};
use super::options::{KEYS, Options, check_keys};
use super::read::{self, Reading};
use super::reader::Reader;
use super::reference::EffectRef;
use super::template::Template;
use super::trace;
use crate::library::look_only;
use crate::model::look::Look;
use crate::model::problems::Problems;
use crate::model::spec::Preset;
use crate::registry::Registry;
use crate::store::column::Boxed;
use crate::table::class::ClassInfo;
use crate::table::world::EffectWorld;
use serde::de::Error as _;
use smol_str::SmolStr;
use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) type IconTest = dyn Fn(&str) -> bool + Send + Sync;
pub(super) type LookCheck = fn(&Look, &mut Problems);

/// What definitions are checked against.
pub(super) struct Rules<W: EffectWorld> {
    pub(super) registry: Registry<W>,
    pub(super) hz: u32,
    pub(super) icons: Option<Arc<IconTest>>,
    pub(super) looks: Option<LookCheck>,
}

pub(super) struct Checker<'a, W: EffectWorld> {
    rules: &'a Arc<Rules<W>>,
    pub(super) report: Report,
    /// References that have been met, each with the template that holds it.
    pub(super) links: Vec<(Option<SmolStr>, EffectRef)>,
}

impl<'a, W: EffectWorld> Checker<'a, W> {
    pub(super) fn new(rules: &'a Arc<Rules<W>>) -> Self {
        Checker { rules, report: Report::default(), links: Vec::new() }
    }

    /// The template, if nothing is wrong with its definition. Its links are only collected.
    pub(super) fn template(&mut self, id: &str, definition: &Node) -> Option<Template<W>> {
        if !definition.is_map() {
            let found = definition.describe();
            self.report
                .add(&definition.place, format!("a template is a map with a `class`, not {found}"));
            return None;
        }
        let before = self.report.len();
        let class = self.class(definition);
        let has_strays = definition.entries().iter().any(|(key, _)| !is_option(key));
        let fields = class.and_then(|it| it.codec.read).filter(|_| has_strays);
        let fields = fields.map_or(&[][..], trace::field_names);
        let meant = check_keys(definition, fields, &mut self.report);
        if definition.get("class").is_none()
            && !meant.iter().any(|&key| matches!(key, "class" | "marker_of"))
        {
            self.report.add(&definition.place, "`class` is missing");
        }
        let preset = self.preset(id, class, definition, &meant);
        if let Some((check, preset)) = self.rules.looks.zip(preset.as_ref()) {
            let root = definition.get("look").unwrap_or(definition);
            self.run_check(root, |problems| check(&preset.spec.look, problems));
        }
        let class = class.filter(|_| !meant.contains(&"fields"))?;
        let fields = self.fields(class, definition)?;
        let template =
            Template::new(self.rules.clone(), definition.clone(), class, preset?, fields);
        (self.report.len() == before).then_some(template)
    }

    fn class(&mut self, definition: &Node) -> Option<&'static ClassInfo<W>> {
        let node = definition.get("class")?;
        let name: SmolStr = read::value(node, "class", &mut self.report)?;
        let registry = &self.rules.registry;
        let class = registry.class(&name).map(|class| class.0);
        if class.is_none() {
            let usable = registry.classes().filter(|class| class.0.codec.read.is_some());
            let known: Vec<_> = usable.map(|class| class.name()).collect();
            self.report.unknown(&node.place, "class", &name, known.into_iter());
        }
        class
    }

    fn preset(
        &mut self,
        id: &str,
        class: Option<&'static ClassInfo<W>>,
        definition: &Node,
        meant: &[&str],
    ) -> Option<Preset> {
        let Rules { registry, hz, .. } = &**self.rules;
        Options { registry, hz: *hz, class, definition, meant, report: &mut self.report }.preset(id)
    }

    /// The class and options of a definition whose mistakes are told elsewhere, and their count.
    fn quietly(&self, definition: &Node) -> (Option<(&'static ClassInfo<W>, Preset)>, usize) {
        let mut quiet = Checker::new(self.rules);
        let class = quiet.class(definition);
        (class.zip(quiet.preset("", class, definition, &[])), quiet.report.len())
    }

    fn fields(&mut self, class: &ClassInfo<W>, definition: &Node) -> Option<Boxed> {
        let Some(read) = class.codec.read else {
            let (name, at) = (class.shape.name, class.shape.location);
            let fix = format!("a programmer must add `#[derive(Deserialize)]` to it, near {at}");
            let place = &definition.get("class")?.place;
            self.report.add(place, format!("`{name}` cannot be used in a file yet: {fix}"));
            return None;
        };
        let none = Node::map([], &definition.place);
        let root = definition.get("fields").unwrap_or(&none);
        let read = &|from: Reader| {
            read(&mut <dyn erased_serde::Deserializer>::erase(from))
                .map_err(super::reader::Error::custom)
        };
        let fields = self.read(&Reading { root, label: "fields", read })?;

        class.check.iter().for_each(|check| self.run_check(root, |found| check(&*fields, found)));
        Some(fields)
    }

    /// Reports what a game's own check finds, each at its place under `root`.
    fn run_check(&mut self, root: &Node, check: impl FnOnce(&mut Problems)) {
        let mut problems = Problems::default();
        check(&mut problems);
        for (path, message) in problems.found {
            let message = match &*path {
                "" => message,
                _ => format!("`{path}`: {message}"),
            };
            self.report.add(place_of(root, &path), message);
        }
    }

    pub(super) fn read<T>(&mut self, reading: &Reading<T>) -> Option<T> {
        let mut links = Vec::new();
        let value = reading.run(&mut self.report, &mut links);
        self.links.extend(links.into_iter().map(|link| (self.report.template.clone(), link)));
        value
    }

    /// Checks the icon that `written` names, or else that of its class.
    pub(super) fn icon(&mut self, written: &Node) {
        let Some(exists) = &self.rules.icons else { return };
        let own = written.get("look").and_then(|look| look.get("icon"));
        let inherited = || {
            let node = written.get("class")?;
            Some((node, self.rules.registry.class(node.text()?)?.0.preset.spec.look.icon()?))
        };
        let icon = own.and_then(|node| Some((node, node.text()?))).or_else(inherited);
        if let Some((node, name)) = icon.filter(|(_, name)| !exists(name)) {
            self.report.add(&node.place, format!("the icon {} does not exist", quote(name)));
        }
    }

    /// The full definition of a marker variant of `original`, if that could be found.
    pub(super) fn marker(&mut self, written: &Node, of: &Node, original: Option<&Node>) -> Node {
        if let Some(class) = written.get("class") {
            self.report.add(&class.place, "a marker has no behaviour, so it takes no `class`");
        }
        let mut shared = serde_json::json!({ "class": look_only::NAME });
        if let Some((Some((_, preset)), 0)) = original.map(|original| self.quietly(original)) {
            shared["look"] = serde_json::json!(preset.spec.look);
            shared["duration"] = serde_json::json!(preset.duration);
        }
        let shared = Node::of(shared, &of.place).unwrap_or_default();
        merged(&shared, &written.without("marker_of").without("class"), &["look"])
    }

    /// Resolves a reference against the definition of its template, whose own mistakes are `known`.
    pub(super) fn overridden(
        &mut self,
        base: &Node,
        known: &BTreeSet<String>,
        link: &EffectRef,
    ) -> Option<Template<W>> {
        let before = self.report.len();
        let mut overrides = link.overrides.clone();
        for (key, value) in link.overrides.entries() {
            if KEYS.iter().any(|it| it.locked && it.name == key.name()) {
                self.check_lock(link.id(), base, key, value);
                overrides = overrides.without(key.name());
            }
        }
        self.icon(&overrides);
        let template = self.template(link.id(), &merged(base, &overrides, &["fields", "look"]));

        // What the overrides broke is shown at the reference, though it may be a line of the base.
        let mut new = self.report.mistakes.split_off(before);
        new.retain(|mistake| !known.contains(&mistake.message));
        let here: BTreeSet<_> = link.overrides.all().map(|node| node.place.key()).collect();
        for mistake in new.iter_mut().filter(|mistake| !here.contains(&mistake.place.key())) {
            mistake.place = link.overrides.place.clone();
        }
        let clean = new.is_empty();
        self.report.mistakes.append(&mut new);
        template.filter(|_| clean)
    }

    fn check_lock(&mut self, id: &str, base: &Node, key: &Node, value: &Node) {
        let identity = |(class, preset): (&'static ClassInfo<W>, Preset)| {
            let spec = Arc::unwrap_or_clone(preset.spec);
            let carried = spec.carried(&class.shape);
            (class.shape.mark, carried, spec.immune, spec.suppress, spec.scale_others)
        };
        let restated = base.with(key, value.clone());
        let ((old, old_faults), (new, new_faults)) = (self.quietly(base), self.quietly(&restated));
        let same = old.is_none() || old.map(identity) == new.map(identity);
        if new_faults > old_faults && !matches!(key.name(), "class" | "slot") {
            let class = self.class(&restated);
            self.preset(id, class, &restated, &[]);
        } else if !same || new_faults > old_faults || key.name() == "marker_of" {
            let (key, id) = (key.describe(), quote(id));
            let message =
                format!("a reference cannot change the {key} of {id}; make another template");
            self.report.add(&value.place, message);
        }
    }
}

fn is_option(key: &Node) -> bool {
    KEYS.iter().any(|option| option.name == key.name())
}

/// `over` laid on `base`. Keys that are `nested` are merged in turn, and the rest replaced.
fn merged(base: &Node, over: &Node, nested: &[&str]) -> Node {
    let replaced: BTreeSet<_> = over.entries().iter().map(|(key, _)| key.name()).collect();
    let kept = base.entries().iter().filter(|(key, _)| !replaced.contains(key.name())).cloned();
    let laid = over.entries().iter().map(|(key, value)| {
        let is_merged = nested.contains(&key.name()) && value.is_map();
        let inner = is_merged.then(|| base.get(key.name())).flatten();
        let deeper = if key.name() == "look" { &["extra"][..] } else { &[] };
        (key.clone(), inner.map_or_else(|| value.clone(), |inner| merged(inner, value, deeper)))
    });
    Node::map(kept.chain(laid), &over.place)
}

/// The place of a field such as `area.inner` or `points[2].x`, or of the nearest that is written.
fn place_of<'a>(fields: &'a Node, path: &str) -> &'a Place {
    let steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
    let node = steps.fold(fields, |node, step| {
        let item = || node.items().get(step.parse::<usize>().ok()?);
        // A path need not name the variant of an enum.
        let in_variant =
            || node.entries().first().filter(|_| node.entries().len() == 1)?.1.get(step);
        node.get(step).or_else(item).or_else(in_variant).unwrap_or(node)
    });
    &node.place
}
