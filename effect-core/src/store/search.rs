//! Finding an entity's instances.

use super::crowd::{CROWDED, Crowd};
use super::holders::List;
use super::profiles::Profile;
use super::record::{Extra, Record};
use super::{Slot, Store};
use crate::model::Map;
use crate::model::id::{EffectId, Key};
use crate::model::mark::Mark;
use smallvec::SmallVec;
use std::collections::btree_map;

/// Something that an entity's instances can be searched by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Term {
    Mark(Mark),
    Family(u32),
    /// A family and a place among the sources.
    FamilyFrom(u32, u32),
}

impl Term {
    pub(super) fn all(profile: &Profile, source: u32) -> impl Iterator<Item = Term> {
        let kin = [Term::Family(profile.family), Term::FamilyFrom(profile.family, source)];
        profile.marks.iter().copied().map(Term::Mark).chain(kin)
    }
}

/// What a search reads, all of it on the heap.
///
/// If a pointer into the table itself reached a function that is not inlined, the compiler could no
/// longer tell that a game's loop leaves the table alone, and would repeat every look-up in it.
#[derive(Clone, Copy)]
pub(super) struct Lists<'a, E> {
    records: &'a [Record<E>],
    extras: &'a [Extra],
    profiles: &'a [Profile],
    crowds: &'a Map<E, Crowd>,
}

impl<'a, E: Key> Lists<'a, E> {
    #[inline(always)]
    fn search(self, entity: E, list: List, term: Term) -> Found<'a, E> {
        match list.summary & CROWDED {
            0 => Found { lists: self, term, next: list.head, indexed: None },
            _ => Found { lists: self, term, next: 0, indexed: in_crowd(self.crowds, entity, term) },
        }
    }

    #[inline(never)]
    fn any(self, entity: E, list: List, mark: Mark) -> bool {
        self.search(entity, list, Term::Mark(mark)).next().is_some()
    }
}

#[cold]
fn in_crowd<E: Key>(crowds: &Map<E, Crowd>, entity: E, term: Term) -> Option<Indexed<'_>> {
    Some(crowds[&entity].index.get(&term)?.values())
}

type Indexed<'a> = btree_map::Values<'a, EffectId, Slot>;

/// The slots that a search finds, in attach order.
pub(crate) struct Found<'a, E> {
    lists: Lists<'a, E>,
    term: Term,
    next: Slot,
    indexed: Option<Indexed<'a>>,
}

impl<E: Key> Iterator for Found<'_, E> {
    type Item = Slot;

    #[inline(always)]
    fn next(&mut self) -> Option<Slot> {
        while self.next != 0 {
            let record = &self.lists.records[self.next as usize];
            let slot = std::mem::replace(&mut self.next, record.next);
            let profile = &self.lists.profiles[record.profile as usize];
            let found = match self.term {
                Term::Mark(mark) => profile.has(mark),
                Term::Family(family) => profile.family == family,
                Term::FamilyFrom(family, source) => {
                    profile.family == family
                        && self.lists.extras[record.extra as usize].source == source
                }
            };
            if found {
                return Some(slot);
            }
        }
        self.indexed.as_mut()?.next().copied()
    }

    fn count(self) -> usize {
        match self.indexed {
            Some(indexed) => indexed.len(),
            None => self.fold(0, |count, _| count + 1),
        }
    }
}

impl<E: Key> Store<E> {
    /// The entity's lanes.
    #[inline]
    pub(crate) fn counts(&self, entity: E) -> u64 {
        self.holders.counts(entity)
    }

    /// The entity's summary, in which a clear bit proves that a mark with no lane is absent.
    #[inline]
    pub(crate) fn summary(&self, entity: E) -> u64 {
        self.holders.list(entity).summary
    }

    /// All the entity's instances, in attach order.
    #[inline]
    pub(crate) fn on(&self, entity: E) -> impl Iterator<Item = Slot> {
        let some = |slot: Slot| (slot != 0).then_some(slot);
        let head = some(self.holders.list(entity).head);
        std::iter::successors(head, move |&slot| some(self.records[slot].next))
    }

    #[inline(always)]
    fn lists(&self) -> Lists<'_, E> {
        let (records, extras) = (self.records.as_slice(), self.extras.as_slice());
        Lists { records, extras, profiles: self.profiles.as_slice(), crowds: &self.crowds }
    }

    /// The entity's instances that have the mark now.
    #[inline(always)]
    pub(crate) fn find(&self, entity: E, mark: Mark) -> Found<'_, E> {
        let mut list = self.holders.list(entity);
        let hint = match self.lanes.mask(mark) {
            Some(mask) => self.holders.counts(entity) & mask,
            None => list.summary & mark.bit(),
        };
        list.head *= u32::from(hint != 0);
        self.lists().search(entity, list, Term::Mark(mark))
    }

    /// Whether the entity has a mark that has no lane.
    #[inline(always)]
    pub(crate) fn any(&self, entity: E, mark: Mark) -> bool {
        let list = self.holders.list(entity);
        list.summary & mark.bit() != 0 && self.lists().any(entity, list, mark)
    }

    /// The entity's instances of a class or with a tag, even one that rests, in attach order.
    #[inline(always)]
    pub(crate) fn carrying(&self, entity: E, mark: Mark) -> impl Iterator<Item = Slot> {
        let mut awake = self.find(entity, mark).peekable();
        let mut resting = self.find(entity, mark.resting());
        let mut next_resting = resting.next();
        std::iter::from_fn(move || {
            let Some(rival) = next_resting else { return awake.next() };
            let is_older = |&slot: &Slot| self.records[slot].id() < self.records[rival].id();
            awake.next_if(is_older).or_else(|| std::mem::replace(&mut next_resting, resting.next()))
        })
    }

    /// The last `most` of [`carrying`](Self::carrying), newest first, without visiting the rest.
    pub(crate) fn newest_carrying(
        &self,
        entity: E,
        mark: Mark,
        most: usize,
    ) -> SmallVec<[Slot; 32]> {
        let mut slots = SmallVec::<[Slot; 32]>::new();
        for found in [mark, mark.resting()].map(|mark| self.find(entity, mark)) {
            match found.indexed {
                Some(indexed) => slots.extend(indexed.rev().take(most).copied()),
                None => slots.extend(found),
            }
        }
        slots.sort_unstable_by_key(|&slot| std::cmp::Reverse(self.records[slot].id()));
        slots.truncate(most);
        slots
    }

    /// The entity's instances of a family, or only those from one source.
    #[inline(always)]
    pub(crate) fn matches(&self, entity: E, family: u32, only: Option<Option<E>>) -> Found<'_, E> {
        let place = |source: Option<E>| match source {
            Some(source) if source == entity => 0,
            _ => source.and_then(|source| self.sources.place(source)).unwrap_or(u32::MAX),
        };
        let term = only.map_or(Term::Family(family), |from| Term::FamilyFrom(family, place(from)));
        let list = self.holders.list(entity);
        self.lists().search(entity, list, term)
    }
}
