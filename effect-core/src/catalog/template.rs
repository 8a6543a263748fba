//! A status that is ready to apply.

use super::check::{Checker, Rules};
use super::error::CatalogError;
use super::node::{Node, quote};
use super::reference::EffectRef;
use crate::model::configure::{Configure, Configured, FromHolder};
use crate::model::kind::EffectKind;
use crate::model::span::Span;
use crate::model::spec::Preset;
use crate::model::tag::Fields;
use crate::registry::Registry;
use crate::run::lend::{Authored, Lend, Lent, Origin};
use crate::store::column::Boxed;
use crate::table::class::ClassInfo;
use crate::table::world::EffectWorld;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smol_str::SmolStr;
use std::any::Any;
use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::ops::Deref;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

/// A class with its fields and options, checked and ready for
/// [`apply_effect`](crate::EffectsExt::apply_effect).
///
/// It never changes, and a clone shares it. `&Template` has the methods of [`Configure`]. It is
/// saved with all its values, so loading one needs no catalog.
pub struct Template<W: EffectWorld>(Arc<Parts<W>>);

struct Parts<W: EffectWorld> {
    /// What tables remember it by. It is never reused, and has no bearing on play.
    key: u64,
    class: &'static ClassInfo<W>,
    preset: Preset,
    fields: Boxed,
    kind: EffectKind,
    /// As it would be written in a file, with any overrides merged in.
    definition: Node,
    rules: Arc<Rules<W>>,
}

impl<W: EffectWorld> Template<W> {
    pub(super) fn new(
        rules: Arc<Rules<W>>,
        definition: Node,
        class: &'static ClassInfo<W>,
        preset: Preset,
        fields: Boxed,
    ) -> Self {
        let (shape, spec) = (&class.shape, preset.spec.clone());
        let kind = EffectKind { shape, carried: spec.carried(shape), spec };
        static MADE: AtomicU64 = AtomicU64::new(1);
        // An odd factor keeps keys distinct, and consecutive ones in different buckets.
        let key = MADE.fetch_add(1, Ordering::Relaxed).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Template(Arc::new(Parts { key, class, preset, fields, kind, definition, rules }))
    }

    pub(super) fn definition(&self) -> &Node {
        &self.0.definition
    }

    /// Its id in the catalog, which its instances report as their `template()`.
    pub fn id(&self) -> &str {
        self.0.kind.template().unwrap_or_default()
    }

    /// How long an application lasts.
    pub fn duration(&self) -> Span {
        self.0.preset.duration
    }

    /// How many stacks an application brings.
    pub fn stacks(&self) -> u32 {
        self.0.preset.stacks
    }

    /// Its fields, if its class is an `X`.
    pub fn get<X: Fields + ?Sized>(&self) -> Option<&X> {
        (self.0.class.cast::<X>()?.shared)(&*self.0.fields)
    }

    /// This template with more overrides, under the rules of
    /// [`Catalog::resolve`](super::Catalog::resolve).
    ///
    /// A template has no catalog at hand, so a link among the new fields is checked only when it
    /// is resolved.
    ///
    /// # Errors
    /// If `overrides` names another template, changes what is locked, or gives a bad value.
    pub fn overridden(&self, overrides: &EffectRef) -> Result<Self, CatalogError> {
        let mut checker = Checker::new(&self.0.rules);
        checker.report.template = Some(self.id().into());
        if overrides.id() != self.id() {
            let message = format!("these overrides are for {}", quote(overrides.id()));
            checker.report.add(&overrides.id.place, message);
            return checker.report.finish(None);
        }
        let template = checker.overridden(self.definition(), &Default::default(), overrides);
        checker.report.finish(template)
    }
}

impl<W: EffectWorld> Deref for Template<W> {
    type Target = EffectKind;

    fn deref(&self) -> &EffectKind {
        &self.0.kind
    }
}

impl<W: EffectWorld> Clone for Template<W> {
    fn clone(&self) -> Self {
        Template(self.0.clone())
    }
}

/// Templates are equal if their ids, classes and options are, and their fields are written alike.
impl<W: EffectWorld> PartialEq for Template<W> {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        std::ptr::eq(a.class, b.class)
            && a.preset == b.preset
            && a.definition.get("fields") == b.definition.get("fields")
    }
}

impl<W: EffectWorld> Debug for Template<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {:?}", self.id(), self.definition())
    }
}

impl<W: EffectWorld> Configure for &Template<W> {
    type Effect = Self;
    type Source = FromHolder;

    #[inline]
    fn configured(self) -> Configured<Self> {
        Configured::new(self)
    }
}

impl<W: EffectWorld> Authored for &Template<W> {}

impl<W: EffectWorld> Lend<W> for &Template<W> {
    #[inline]
    fn lend(&self) -> Lent<'_, W> {
        let Parts { key, class, preset, fields, .. } = &*self.0;
        Lent { key: *key, fields: &**fields, origin: Origin::Template(class, preset) }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Template")]
struct Saved {
    id: SmolStr,
    hz: u32,
    definition: Node,
}

impl<W: EffectWorld> Serialize for Template<W> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (id, definition) = (self.id().into(), self.definition().clone());
        Saved { id, hz: self.0.rules.hz, definition }.serialize(to)
    }
}

impl<'de, W: EffectWorld> Deserialize<'de> for Template<W> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Saved { id, hz, definition } = Saved::deserialize(from)?;
        let hz = hz.max(1);
        let check = |rules: &Arc<Rules<W>>| {
            let mut checker = Checker::new(rules);
            checker.report.template = Some(id.clone());
            let template = checker.template(&id, &definition);
            checker.report.finish(template)
        };
        let last = LAST_RULES.with_borrow(Weak::upgrade).and_then(|it| it.downcast().ok());
        // A failure is tried afresh, as its class may have been registered since.
        if let Some(Ok(template)) =
            last.filter(|it: &Arc<Rules<W>>| it.hz == hz).map(|it| check(&it))
        {
            return Ok(template);
        }
        let registry = Registry::new().map_err(de::Error::custom)?;
        let rules = Arc::new(Rules { registry, hz, icons: None, looks: None });
        LAST_RULES.set(Arc::<Rules<W>>::downgrade(&rules));
        check(&rules).map_err(de::Error::custom)
    }
}

thread_local! {
    /// The templates of a save share one registry, which is far larger than any of them.
    static LAST_RULES: RefCell<Weak<dyn Any + Send + Sync>> = RefCell::new(Weak::<()>::new());
}
