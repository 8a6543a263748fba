//! Version 1 of the format. Binary formats go by the order of these fields, and the others by
//! their names, so neither may change without a new version.

use super::error::noted;
use crate::model::id::{EffectId, Key};
use crate::model::look::Look;
use crate::model::span::{Exact, Span, TurnClock};
use crate::model::spec::{Setting, Spec};
use crate::model::stacking::Stacking;
use crate::model::tag::TagRef;
use crate::model::timing::{NEVER, Timing};
use crate::store::links::Link;
use crate::store::record::TurnCounts;
use crate::store::state::State;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smol_str::SmolStr;
use std::borrow::Cow;
use std::sync::Arc;

pub(super) const VERSION: u32 = 1;

/// A whole table. `I` maps each class's name to its entries.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Effects", deny_unknown_fields)]
pub(super) struct Table<'a, I> {
    /// First, even once a tool has sorted the keys, so that a newer save is known for what it is.
    #[serde(deserialize_with = "known_version")]
    pub(super) format: u32,
    pub(super) hz: u32,
    pub(super) tick: u64,
    pub(super) mid_tick: bool,
    pub(super) next_id: u64,
    pub(super) options: Vec<Options<'a>>,
    pub(super) instances: I,
    pub(super) links: Vec<SavedLink>,
}

fn known_version<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    match u32::deserialize(from)? {
        VERSION => Ok(VERSION),
        0 => Err(D::Error::custom(noted("this is not a save of effects: there is no format 0"))),
        newer => Err(D::Error::custom(noted(format_args!(
            "the save is in format {newer}, which is newer than this program's format {VERSION}"
        )))),
    }
}

/// The keys of an entry, which is an instance's state and then one of the two forms of its fields.
pub(super) const ENTRY: &str = "Entry";
pub(super) const ENTRY_KEYS: [&str; 3] = ["state", "fields", "spelled_fields"];

/// What an instance is, apart from its class, its fields and its links.
#[derive(Serialize, Deserialize)]
#[serde(rename = "State", deny_unknown_fields)]
pub(super) struct SavedState<E, O = u32> {
    pub(super) id: EffectId,
    pub(super) entity: E,
    pub(super) source: Source<E>,
    /// A position in [`Table::options`].
    pub(super) options: O,
    pub(super) stacks: u32,
    pub(super) timers: Timers,
    pub(super) turns: Option<TurnCounts>,
}

/// Not an `Option`, which JSON would confuse with a key that is written `null`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Source<E> {
    Holder,
    Gone,
    Entity(E),
}

impl<E: Key, O> SavedState<E, O> {
    pub(super) fn of(state: &State<E>, options: O, mid_tick: bool) -> Self {
        let State { id, entity, source, spec: _, stacks, ref timing, turns } = *state;
        let source = match source {
            Some(source) if source == entity => Source::Holder,
            Some(source) => Source::Entity(source),
            None => Source::Gone,
        };
        let turns = (turns != TurnCounts::default()).then_some(turns);
        let timers = Timers::of(timing, mid_tick);
        SavedState { id, entity, source, options, stacks, timers, turns }
    }

    /// The state of the instance if it were alone on its holder.
    pub(super) fn state(&self, spec: Arc<Spec>, mid_tick: bool) -> State<E> {
        let SavedState { id, entity, stacks, .. } = *self;
        let source = match self.source {
            Source::Holder => Some(entity),
            Source::Entity(source) => Some(source),
            Source::Gone => None,
        };
        let (timing, turns) = (self.timers.timing(mid_tick), self.turns.unwrap_or_default());
        State { id, entity, source, spec, stacks, timing, turns }
    }
}

/// A [`Timing`] without what follows from the holder's other effects.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Timers {
    pub(super) elapsed: u64,
    pub(super) begun: u64,
    pub(super) end: Option<u64>,
    pub(super) pulse: Option<u64>,
    pub(super) decay: Option<u64>,
    pub(super) rate: u64,
    pub(super) paused: bool,
    /// What the tick that is under way is worth to the instance. It is 0 between ticks.
    pub(super) this_tick: u64,
}

impl Timers {
    #[inline]
    pub(super) fn of(timing: &Timing, mid_tick: bool) -> Timers {
        let Timing { elapsed, begun, end, pulse, decay, own_rate, paused, rate: _, last_rate } =
            *timing;
        let [end, pulse, decay] = [end, pulse, decay].map(|at| (at != NEVER).then_some(at));
        let this_tick = if mid_tick { last_rate } else { 0 };
        Timers { elapsed, begun, end, pulse, decay, rate: own_rate, paused, this_tick }
    }

    fn timing(self, mid_tick: bool) -> Timing {
        let Timers { elapsed, begun, end, pulse, decay, rate: own_rate, paused, this_tick } = self;
        let [end, pulse, decay] = [end, pulse, decay].map(|at| at.unwrap_or(NEVER));
        let rate = if paused { 0 } else { own_rate };
        let last_rate = if mid_tick { this_tick } else { rate };
        Timing { elapsed, begun, end, pulse, decay, own_rate, paused, rate, last_rate }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename = "Link", deny_unknown_fields)]
pub(super) struct SavedLink {
    pub(super) parent: EffectId,
    pub(super) child: EffectId,
    pub(super) stacks: u32,
    pub(super) aura: bool,
    pub(super) lingering: bool,
}

impl From<(EffectId, EffectId, Link)> for SavedLink {
    fn from((parent, child, Link { stacks, aura, lingering }): (EffectId, EffectId, Link)) -> Self {
        SavedLink { parent, child, stacks, aura, lingering }
    }
}

/// A [`Spec`] without what follows from the holder's other effects.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Options<'a> {
    active: bool,
    template: Option<SmolStr>,
    period: Option<Span>,
    decay: Option<Span>,
    linger: Option<Span>,
    turn_clock: Option<TurnClock>,
    stacking: Stacking,
    priority: i32,
    tags: Cow<'a, [TagRef]>,
    without: Cow<'a, [TagRef]>,
    groups: Cow<'a, [TagRef]>,
    immune: Cow<'a, [TagRef]>,
    suppress: Cow<'a, [TagRef]>,
    time_scale: Exact,
    scale_others: Cow<'a, [(Option<TagRef>, Exact)]>,
    look: Option<Arc<Look>>,
}

impl<'a> Options<'a> {
    pub(super) fn of(spec: &'a Spec) -> Self {
        let look = (*spec.look != Look::default()).then(|| spec.look.clone());
        Options { look, ..Self::of_play(spec) }
    }

    /// The options that bear on play.
    pub(super) fn of_play(spec: &'a Spec) -> Self {
        // Every field is named, so that a new option cannot be left out of saves.
        let Spec {
            active,
            template,
            period,
            decay,
            linger,
            stacking,
            priority,
            tags,
            without,
            groups,
            immune,
            suppress,
            time_scale,
            scale_others,
            look: _,
            clock,
            resting: _,
        } = spec;
        Options {
            active: *active,
            template: template.clone(),
            period: *period,
            decay: *decay,
            linger: *linger,
            turn_clock: *clock,
            stacking: *stacking,
            priority: *priority,
            tags: tags.into(),
            without: without.into(),
            groups: groups.into(),
            immune: immune.into(),
            suppress: suppress.into(),
            time_scale: *time_scale,
            scale_others: scale_others.into(),
            look: None,
        }
    }

    pub(super) fn into_spec(self) -> Spec {
        let mut spec = Spec {
            active: self.active,
            template: self.template,
            period: self.period,
            decay: self.decay,
            linger: self.linger,
            clock: self.turn_clock,
            stacking: self.stacking,
            priority: self.priority,
            time_scale: self.time_scale,
            look: self.look.unwrap_or_default(),
            ..Spec::default()
        };
        // The lists are built afresh, since a renamed tag has another place in them.
        let mut add = |tags: &[TagRef], setting: fn(TagRef) -> Setting| {
            tags.iter().for_each(|&tag| spec.apply(&setting(tag)));
        };
        add(&self.without, Setting::Without);
        add(&self.tags, Setting::Tag);
        add(&self.groups, Setting::Group);
        add(&self.immune, Setting::Immune);
        add(&self.suppress, Setting::Suppress);
        for &(tag, scale) in self.scale_others.iter() {
            spec.apply(&Setting::ScaleOthers(tag, scale));
        }
        spec
    }
}

/// A scale is text in formats that people read, because their parsers may be off by a last bit.
impl Serialize for Exact {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() { to.collect_str(&self.0) } else { to.serialize_f64(self.0) }
    }
}

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Exact, D::Error> {
        if !from.is_human_readable() {
            return f64::deserialize(from).map(Exact);
        }
        let text = SmolStr::deserialize(from)?;
        text.parse().map(Exact).map_err(|_| D::Error::custom("a time scale is not a number"))
    }
}
