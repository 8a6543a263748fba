//! Each holder's counts and summary, and an index for the holder whose list is too long to walk.

use super::roster::Roster;
use super::search::Term;
use super::{Slot, Store};
use crate::model::Map;
use crate::model::id::{EffectId, Key};
use crate::model::mark::bit;
use std::collections::BTreeMap;

/// A bit of a holder's summary: its list has reached 64, the longest that is walked.
pub(super) const LONG: u64 = 64;
/// A bit of a holder's summary: it has a [`Crowd`].
pub(super) const CROWDED: u64 = 128;

/// The top bit of every lane.
const FULL: u64 = 0x8888_8888_8888_8888;

/// The instances of one holder, by everything that can be asked of them.
#[derive(Clone, Default)]
pub(super) struct Crowd {
    len: usize,
    pub(super) index: Map<Term, BTreeMap<EffectId, Slot>>,
}

impl<E: Key> Store<E> {
    /// Enters a listed instance in the indexes that need it.
    #[inline(always)]
    pub(super) fn index(&mut self, slot: Slot) {
        if self.may_be_indexed(slot) {
            self.enter(slot);
        }
    }

    #[inline(always)]
    pub(super) fn unindex(&mut self, slot: Slot) {
        if self.may_be_indexed(slot) {
            self.strike_off(slot);
        }
    }

    #[inline(always)]
    fn may_be_indexed(&self, slot: Slot) -> bool {
        !self.crowds.is_empty() || self.profile(slot).follows_source
    }

    fn enter(&mut self, slot: Slot) {
        let record = self.records[slot];
        let (profile, source) = (&self.profiles[record.profile], self.extra(&record).source);
        if profile.follows_source && source != 0 {
            self.sources.follow(source, slot);
        }
        if let Some(crowd) = self.crowds.get_mut(&record.entity) {
            crowd.len += 1;
            for term in Term::all(profile, source) {
                crowd.index.entry(term).or_default().insert(record.id(), slot);
            }
        }
    }

    fn strike_off(&mut self, slot: Slot) {
        let record = self.records[slot];
        let (profile, source) = (&self.profiles[record.profile], self.extra(&record).source);
        if profile.follows_source {
            self.sources.unfollow(source, slot);
        }
        if let Some(crowd) = self.crowds.get_mut(&record.entity) {
            crowd.len -= 1;
            for term in Term::all(profile, source) {
                let slots = crowd.index.entry(term).or_default();
                slots.remove(&record.id());
                if slots.is_empty() {
                    crowd.index.remove(&term);
                }
            }
        }
    }

    /// Works out a holder's counts and summary afresh, in bounded time.
    pub(super) fn recount(&mut self, entity: E) {
        let holder = self.holders.list(entity);
        let mut crowded = holder.summary & CROWDED != 0;
        if crowded && self.crowds[&entity].len < LONG as usize / 2 {
            self.crowds.remove(&entity);
            crowded = false;
        }
        let (mut counts, mut summary, mut next) = (0_u64, 0, holder.head);
        let mut roster = Roster::default();
        while !crowded && next != 0 {
            let record = &self.records[next];
            let profile = &self.profiles[record.profile];
            counts += profile.counts & !((counts & FULL) >> 3);
            summary = (summary | profile.summary) + 1;
            if profile.summary & bit::LISTENS != 0 {
                roster.push(next);
            }
            next = record.next;
        }
        if summary & bit::LEN > LONG {
            self.crowds.insert(entity, Crowd::default());
            self.on(entity).collect::<Vec<_>>().into_iter().for_each(|slot| self.index(slot));
            crowded = true;
        }
        if crowded {
            let index = &self.crowds[&entity].index;
            let count = |&mark| index.get(&Term::Mark(mark)).map_or(0, |slots| slots.len().min(8));
            let lanes = self.lanes.owners().iter().rev();
            counts = lanes.fold(0, |counts, mark| counts << 4 | count(mark) as u64);
            summary = !(bit::LEN | bit::ROSTER) | CROWDED | LONG;
        }
        summary |= self.file_roster(entity, roster, holder.summary, summary);
        let holder = self.holders.entry(entity, self.len);
        (*holder.0, holder.1.summary) = (counts, summary);
    }
}
