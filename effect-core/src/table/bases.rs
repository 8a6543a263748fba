//! The options of each class that a table has met, ready to use.

use crate::model::Map;
use crate::model::mark::Mark;
use crate::model::span::{MAX_TICKS, Span, forever, ticks};

/// A preset as one table understands it.
#[derive(Clone, Copy)]
pub(crate) struct Base {
    pub(crate) profile: u32,
    pub(crate) stacks: u32,
    pub(crate) duration: Span,
}

impl Base {
    #[inline]
    fn as_shortcut(&self) -> Option<(u32, u32)> {
        let ticks = self.duration.as_ticks().filter(|ticks| (1..=MAX_TICKS).contains(ticks));
        let fits = self.stacks == 1 && (ticks.is_some() || self.duration == forever());
        fits.then_some((self.profile, ticks.unwrap_or(0)))
    }
}

/// A base of one stack whose duration is `ticks`, or for ever at 0.
#[derive(Clone, Copy)]
struct Shortcut {
    key: u64,
    profile: u32,
    ticks: u32,
}

reusing_clone! {
    /// It holds profile numbers, so it must be cleared when the store is rebuilt.
    pub(crate) struct Bases {
        all: Map<u64, Base>,
        /// The classes attached most recently, two to a bucket. A key is a constant at the attach
        /// site, so a hit costs one comparison.
        recent: [[Shortcut; 2]; 32],
    }
}

impl Bases {
    pub(crate) fn new() -> Self {
        Bases { all: Map::default(), recent: [[Shortcut { key: 0, profile: 0, ticks: 0 }; 2]; _] }
    }

    pub(crate) fn clear(&mut self) {
        *self = Bases::new();
    }

    #[inline]
    pub(crate) fn key(class: Mark, active: bool) -> u64 {
        class.0 ^ u64::from(active)
    }

    /// The profile and ticks of a recent class.
    #[inline]
    pub(crate) fn shortcut(&self, key: u64) -> Option<(u32, u32)> {
        let found =
            self.recent[key as usize % self.recent.len()].iter().find(|it| it.key == key)?;
        Some((found.profile, found.ticks))
    }

    /// The same for any that is known, as a catalog has more templates than can be recent.
    #[inline(never)]
    pub(crate) fn slow_shortcut(&mut self, key: u64) -> Option<(u32, u32)> {
        self.get(key)?.as_shortcut()
    }

    #[inline]
    pub(crate) fn get(&mut self, key: u64) -> Option<Base> {
        if let Some((profile, count)) = self.shortcut(key) {
            let duration = if count == 0 { forever() } else { ticks(count) };
            return Some(Base { profile, stacks: 1, duration });
        }
        let base = *self.all.get(&key)?;
        if let Some((profile, ticks)) = base.as_shortcut() {
            let bucket = &mut self.recent[key as usize % self.recent.len()];
            *bucket = [Shortcut { key, profile, ticks }, bucket[0]];
        }
        Some(base)
    }

    pub(crate) fn insert(&mut self, key: u64, base: Base) {
        self.all.insert(key, base);
    }
}
