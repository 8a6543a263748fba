//! Which effect something is about.

use super::class::Shape;
use super::look::Look;
use super::mark::Mark;
use super::span::Span;
use super::spec::Spec;
use super::stacking::Stacking;
use super::tag::{Select, TagRef};
use std::fmt::{self, Debug};
use std::sync::Arc;

/// A class together with its options. Instances, the built-in events and log entries all
/// dereference to this.
pub struct EffectKind {
    pub(crate) shape: &'static Shape,
    pub(crate) spec: Arc<Spec>,
    pub(crate) carried: Vec<TagRef>,
}

impl EffectKind {
    /// The name of the class.
    pub fn name(&self) -> &'static str {
        self.shape.name
    }

    /// The id of the template, from a catalog or from `with_template`.
    pub fn template(&self) -> Option<&str> {
        self.spec.template.as_deref()
    }

    /// What to call it on screen: the name of its look, or else its template, or else its class.
    pub fn title(&self) -> &str {
        self.look().name().or(self.template()).unwrap_or(self.name())
    }

    /// Whether it is of the class `X` or carries the tag `X`, even while suppressed.
    pub fn is<X: Select + ?Sized>(&self) -> bool {
        let mark = Mark::of::<X>();
        self.shape.mark == mark || self.carried.iter().any(|tag| tag.mark() == mark)
    }

    /// Every tag that it carries, implied ones included, sorted by name.
    pub fn tags(&self) -> &[TagRef] {
        &self.carried
    }

    /// The tags to which it makes its holder immune, sorted by name.
    pub fn immunities(&self) -> &[TagRef] {
        &self.spec.immune
    }

    /// The tags that it suppresses on its holder, sorted by name.
    pub fn suppressions(&self) -> &[TagRef] {
        &self.spec.suppress
    }

    /// The time scales that it puts on its holder's other effects: on those with a tag, or on all.
    pub fn others_scaled(&self) -> impl Iterator<Item = (Option<TagRef>, f64)> {
        self.spec.scale_others.iter().map(|&(tag, scale)| (tag, scale.0))
    }

    /// Whether it is in the active slot.
    pub fn is_active(&self) -> bool {
        self.spec.active
    }

    /// Its hold on the active slot.
    pub fn priority(&self) -> i32 {
        self.spec.priority
    }

    /// The rule that governs its matches.
    pub fn stacking(&self) -> Stacking {
        self.spec.stacking
    }

    /// How often its `periodic` runs.
    pub fn period(&self) -> Option<Span> {
        self.spec.period
    }

    /// How it is shown.
    pub fn look(&self) -> &Look {
        &self.spec.look
    }

    /// The template or class name, with each run of white space as one `_`, and then the id.
    pub(crate) fn label(&self, id: u64) -> String {
        let words = self.template().unwrap_or(self.name()).split_whitespace();
        format!("{}_{id}", words.collect::<Vec<_>>().join("_"))
    }
}

impl Debug for EffectKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.template().map_or(Ok(()), |template| write!(f, " {template:?}"))
    }
}
