//! From ids to slots.

use super::Slot;
use super::pool::make_room;
use crate::model::id::EffectId;

reusing_clone! {
    /// Ids are consecutive, so recent ones index a vector, and the few older instances that still
    /// live are found by binary search. An answer may be stale: the record has the last word.
    pub(super) struct Directory {
        old: Vec<(EffectId, Slot)>,
        first_recent: u64,
        recent: Vec<Slot>,
    }
}

impl Directory {
    pub(super) fn new(next_id: u64) -> Self {
        Directory { old: Vec::new(), first_recent: next_id, recent: Vec::new() }
    }

    #[inline]
    pub(super) fn next_id(&self) -> u64 {
        self.first_recent + self.recent.len() as u64
    }

    /// Files the next id.
    #[inline]
    pub(super) fn push(&mut self, slot: Slot) {
        make_room(&mut self.recent);
        self.recent.push(slot);
    }

    /// Files an id from before this directory began. They must come in order.
    pub(super) fn push_old(&mut self, id: EffectId, slot: Slot) {
        self.old.push((id, slot));
    }

    #[inline]
    pub(super) fn get(&self, id: EffectId) -> Option<Slot> {
        match id.0.checked_sub(self.first_recent) {
            Some(at) => self.recent.get(usize::try_from(at).ok()?).copied(),
            None => Some(self.old[self.old.binary_search_by_key(&id, |old| old.0).ok()?].1),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (EffectId, Slot)> {
        let recent = (self.first_recent..).map(EffectId).zip(self.recent.iter().copied());
        self.old.iter().copied().chain(recent)
    }

    /// Forgets dead ids once they far outnumber the `live` ones.
    pub(super) fn trim(&mut self, live: usize, lives: impl Fn(EffectId, Slot) -> bool) {
        if self.recent.len() < 3 * live + 256 {
            return;
        }
        self.old.retain(|&(id, slot)| lives(id, slot));
        let count = self.recent.len() - (2 * live + 64);
        let leaving = (self.first_recent..).map(EffectId).zip(self.recent.drain(..count));
        self.old.extend(leaving.filter(|&(id, slot)| lives(id, slot)));
        self.first_recent += count as u64;
    }
}
