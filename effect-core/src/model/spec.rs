//! The options of an effect. The attribute, the attach site and a catalog all make [`Setting`]s,
//! and [`Spec::apply`] is the one place that gives them meaning.

use super::class::Shape;
use super::look::Look;
use super::outcome::{MAX_TIME_SCALE, Refusal};
use super::span::{Exact, Length, Span, TurnClock, forever, to_rate};
use super::stacking::{StackRule, Stacking, StackingMode, TimerRule};
use super::tag::{AnyActive, TagRef};
use smallvec::SmallVec;
use smol_str::SmolStr;
use std::sync::Arc;

/// One change to a [`Spec`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Setting {
    Period(Span),
    Decay(Span),
    Linger(Span),
    Stacking(Stacking),
    Template(SmolStr),
    Tag(TagRef),
    Without(TagRef),
    Group(TagRef),
    Immune(TagRef),
    Suppress(TagRef),
    Priority(i32),
    TimeScale(Exact),
    ScaleOthers(Option<TagRef>, Exact),
    Look(Arc<Look>),
    // The rest are the table's own.
    Active(bool),
    Clock(Option<TurnClock>),
    Resting(SmallVec<[TagRef; 2]>),
}

/// The options that many instances can share. Lists are kept sorted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spec {
    pub(crate) active: bool,
    pub(crate) template: Option<SmolStr>,
    pub(crate) period: Option<Span>,
    pub(crate) decay: Option<Span>,
    pub(crate) linger: Option<Span>,
    pub(crate) stacking: Stacking,
    pub(crate) priority: i32,
    /// As given: see [`Spec::carried`] for all that an instance carries.
    pub(crate) tags: Vec<TagRef>,
    pub(crate) without: Vec<TagRef>,
    pub(crate) groups: Vec<TagRef>,
    pub(crate) immune: Vec<TagRef>,
    pub(crate) suppress: Vec<TagRef>,
    /// The scale that an instance starts with.
    pub(crate) time_scale: Exact,
    pub(crate) scale_others: Vec<(Option<TagRef>, Exact)>,
    pub(crate) look: Arc<Look>,
    /// Which turns the duration counts, if it is in turns.
    pub(crate) clock: Option<TurnClock>,
    /// The tags by which the instance is suppressed. It follows from the holder's other effects.
    pub(crate) resting: SmallVec<[TagRef; 2]>,
}

impl Default for Spec {
    fn default() -> Self {
        Spec {
            active: false,
            template: None,
            period: None,
            decay: None,
            linger: None,
            stacking: Stacking::separate(),
            priority: 0,
            tags: Vec::new(),
            without: Vec::new(),
            groups: Vec::new(),
            immune: Vec::new(),
            suppress: Vec::new(),
            time_scale: Exact(1.0),
            scale_others: Vec::new(),
            look: Arc::default(),
            clock: None,
            resting: SmallVec::new(),
        }
    }
}

/// The parts of a valid [`Spec`] that depend on the tick rate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measured {
    pub(crate) period: Length,
    pub(crate) decay: Length,
    pub(crate) linger: Option<Length>,
    pub(crate) rate: u64,
}

fn insert(tags: &mut Vec<TagRef>, tag: TagRef) {
    if let Err(at) = tags.binary_search(&tag) {
        tags.insert(at, tag);
    }
}

/// A time scale in fine parts of a tick for each tick.
pub(crate) fn rate_of(scale: f64) -> Result<u64, Refusal> {
    let valid = (0.0..=MAX_TIME_SCALE).contains(&scale);
    valid.then(|| to_rate(scale)).ok_or(Refusal::BadTimeScale)
}

impl Spec {
    /// The options of a class whose attribute sets none.
    pub(crate) fn of(shape: &Shape) -> Spec {
        let mut spec = Spec::default();
        if shape.has_reapply {
            spec.stacking = Stacking::merge(StackRule::Max, TimerRule::Refresh);
        }
        spec
    }

    pub(crate) fn apply(&mut self, setting: &Setting) {
        match *setting {
            Setting::Period(span) => self.period = Some(span),
            Setting::Decay(span) => self.decay = Some(span),
            Setting::Linger(span) => self.linger = Some(span),
            Setting::Stacking(stacking) => self.stacking = stacking,
            Setting::Template(ref id) => self.template = Some(id.clone()),
            Setting::Tag(tag) => {
                self.without.retain(|&other| other != tag);
                insert(&mut self.tags, tag);
            }
            Setting::Without(tag) => {
                self.tags.retain(|&other| other != tag);
                self.groups.retain(|&other| other != tag);
                insert(&mut self.without, tag);
            }
            Setting::Group(tag) => {
                self.without.retain(|&other| other != tag);
                insert(&mut self.groups, tag);
            }
            Setting::Immune(tag) => insert(&mut self.immune, tag),
            Setting::Suppress(tag) => insert(&mut self.suppress, tag),
            Setting::Priority(priority) => self.priority = priority,
            Setting::TimeScale(scale) => self.time_scale = scale,
            Setting::ScaleOthers(tag, scale) => {
                match self.scale_others.binary_search_by_key(&tag, |&(tag, _)| tag) {
                    Ok(at) => self.scale_others[at].1 = scale,
                    Err(at) => self.scale_others.insert(at, (tag, scale)),
                }
            }
            Setting::Look(ref look) => self.look = Arc::new(look.over(&self.look)),
            Setting::Active(active) => {
                self.active = active;
                // A class that is both kinds declares a priority for its active use only.
                self.priority *= i32::from(active);
            }
            Setting::Clock(clock) => self.clock = clock,
            Setting::Resting(ref tags) => self.resting.clone_from(tags),
        }
    }

    /// Every tag that an instance carries, implied ones included.
    pub(crate) fn carried(&self, shape: &Shape) -> Vec<TagRef> {
        let mut open = [&self.tags[..], &self.groups, &shape.traits].concat();
        open.extend(self.active.then(TagRef::of::<AnyActive>));
        let mut carried = Vec::new();
        while let Some(tag) = open.pop() {
            if !carried.contains(&tag) && !self.without.contains(&tag) {
                insert(&mut carried, tag);
                open.extend(tag.0.implies.iter().map(|implied| implied()));
            }
        }
        carried
    }

    /// Checks the options against their class and a tick rate.
    pub(crate) fn measure(&self, shape: &Shape, hz: u32) -> Result<Measured, Refusal> {
        match (self.stacking.mode, self.stacking.cap) {
            (StackingMode::Replace, Some(_)) => return Err(Refusal::CapOnReplace),
            (_, Some(0)) => return Err(Refusal::ZeroCap),
            _ => {}
        }
        match (shape.has_periodic, self.period) {
            (true, None) => return Err(Refusal::NoPeriod),
            (false, Some(_)) => return Err(Refusal::NoPeriodic),
            _ => {}
        }
        if self.priority != 0 && !self.active {
            return Err(Refusal::PriorityOnPassive);
        }
        for (_, scale) in &self.scale_others {
            rate_of(scale.0)?;
        }
        let measure = |span: Option<Span>| span.unwrap_or(forever()).period(hz);
        let linger = self.linger.map(|span| span.duration(hz)).transpose();
        Ok(Measured {
            period: measure(self.period).map_err(Refusal::BadPeriod)?,
            decay: measure(self.decay).map_err(Refusal::BadDecay)?,
            linger: linger.map_err(Refusal::BadLinger)?,
            rate: rate_of(self.time_scale.0)?,
        })
    }
}

/// All the options of a class or a template.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Preset {
    pub(crate) spec: Arc<Spec>,
    pub(crate) duration: Span,
    pub(crate) stacks: u32,
}
