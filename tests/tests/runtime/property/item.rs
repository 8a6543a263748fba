//! An instance as the model keeps it: every timer counts down, and nothing is cached.

use super::script::*;
use effect_core::prelude::*;

/// The parts of a tick in which time is counted.
pub const TICK: i64 = 360_360_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timer {
    Parts(i64),
    Turns(u32, Clock),
    Never,
}

impl Timer {
    pub fn of(time: Option<Time>) -> Timer {
        match time.unwrap_or(Time::Forever) {
            Time::Ticks(count) => Timer::Parts(i64::from(count) * TICK),
            Time::FifthsOfTick(count) => Timer::Parts(i64::from(count) * TICK / 5),
            Time::Turns(count, clock) => Timer::Turns(count, clock),
            Time::Forever => Timer::Never,
        }
    }

    pub fn at_least(self, least: i64) -> Timer {
        if let Timer::Parts(parts) = self { Timer::Parts(parts.max(least)) } else { self }
    }

    pub fn rounded_up(self) -> Time {
        match self.at_least(0) {
            Timer::Parts(parts) => Time::Ticks(((parts + TICK - 1) / TICK) as u32),
            Timer::Turns(count, clock) => Time::Turns(count, clock),
            Timer::Never => Time::Forever,
        }
    }

    /// `None` if one is in ticks and the other in turns.
    pub fn outlasts(self, other: Timer) -> Option<bool> {
        match (self, other) {
            (Timer::Parts(a), Timer::Parts(b)) => Some(a > b),
            (Timer::Turns(a, _), Timer::Turns(b, _)) => Some(a > b),
            (_, Timer::Never) => Some(false),
            (Timer::Never, _) => Some(true),
            _ => None,
        }
    }

    pub fn plus(self, other: Timer) -> Timer {
        match (self, other) {
            (Timer::Parts(a), Timer::Parts(b)) => Timer::Parts(a + b),
            (Timer::Turns(a, clock), Timer::Turns(b, _)) => Timer::Turns(a + b, clock),
            _ => Timer::Never,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub recipe: Recipe,
    pub entity: usize,
    pub source: Option<usize>,
    pub rule: Stacking,
    /// A bit for each tag.
    pub tags: u8,
    pub value: u64,
    pub stacks: u32,
    pub left: Timer,
    pub pulse: Timer,
    pub decay: Timer,
    pub elapsed: i64,
    pub scale: u32,
    pub paused: bool,
    /// What the present tick is worth to it.
    pub share: i64,
    pub listed: bool,
    pub started: bool,
    pub by_aura: bool,
}

pub fn bit(tag: Option<usize>) -> u8 {
    tag.map_or(0, |tag| 1 << tag)
}

pub fn with_implied(tag: Option<usize>) -> u8 {
    bit(tag) | if tag == Some(1) { 1 | 1 << FROZEN } else { 0 }
}

impl Item {
    pub fn new(entity: usize, recipe: Recipe) -> Item {
        let own_rule = match recipe.class {
            JOINER => Stacking::merge(StackRule::Max, TimerRule::Refresh),
            _ => Stacking::separate(),
        };
        let slot = bit(recipe.active.then_some(ANY_ACTIVE));
        Item {
            recipe,
            entity,
            source: recipe.source.or(Some(entity)),
            rule: recipe.stacking.unwrap_or(own_rule),
            tags: with_implied(recipe.tag) | with_implied(recipe.group) | slot,
            value: if has_fields(recipe.class) { recipe.value } else { 0 },
            stacks: recipe.stacks,
            left: Timer::of(Some(recipe.duration)),
            pulse: Timer::of(recipe.period),
            decay: Timer::of(recipe.decay),
            elapsed: 0,
            scale: recipe.scale.unwrap_or(4),
            paused: false,
            share: 0,
            listed: true,
            started: false,
            by_aura: false,
        }
    }

    pub fn matches(&self, other: &Item) -> bool {
        let kind = |it: &Recipe| (it.class, it.active, it.template);
        kind(&self.recipe) == kind(&other.recipe)
    }

    pub fn carries(&self, tag: Option<usize>) -> bool {
        self.tags & bit(tag) != 0
    }

    /// Whether a timer in ticks has run out, and no later than the duration did.
    pub fn is_due(&self, timer: Timer) -> bool {
        let over = matches!(timer, Timer::Parts(..=0));
        self.listed && over && timer.outlasts(self.left) != Some(true)
    }

    /// The count after `incoming` stacks meet `live` ones.
    pub fn count(&self, live: u32, incoming: u32) -> u32 {
        use effect_core::StackingMode::Merge;
        let cap = self.rule.cap().unwrap_or(u32::MAX);
        match self.rule.mode() {
            Merge(StackRule::Set, _) => incoming.min(cap),
            Merge(_, _) if live >= cap => live,
            Merge(StackRule::Add, _) => (live + incoming).min(cap),
            Merge(StackRule::Max, _) => live.max(incoming).min(cap),
            _ => incoming,
        }
    }
}

pub fn has_fields(class: usize) -> bool {
    matches!(class, FULL | WRITER | HEAP | JOINER | PLAIN)
}

/// If the class has the callback, whether it takes `&mut self`.
pub fn callback(class: usize, what: &str) -> Option<bool> {
    match (class, what) {
        (FULL, "start" | "update" | "late_update" | "periodic" | "end" | "hit")
        | (TICKER, "update" | "late_update")
        | (HEAP, "late_update" | "end")
        | (JOINER, "start" | "end")
        | (WATCHER, "hit" | "inflicting" | "receiving" | "inflicted" | "received" | "counted") => {
            Some(false)
        }
        (WRITER, "start" | "update" | "end") | (HEAP, "periodic") | (JOINER, "reapply") => {
            Some(true)
        }
        _ => None,
    }
}
