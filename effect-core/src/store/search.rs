//! Finding an entity's instances.

use super::crowd::CROWDED;
use super::profiles::Profile;
use super::{Slot, Store};
use crate::model::id::{EffectId, Key};
use crate::model::mark::Mark;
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

/// The slots that a search finds, in attach order.
#[derive(Clone)]
pub(crate) struct Found<'a, E> {
    store: &'a Store<E>,
    term: Term,
    next: Slot,
    indexed: Option<btree_map::Values<'a, EffectId, Slot>>,
}

impl<E: Key> Iterator for Found<'_, E> {
    type Item = Slot;

    #[inline]
    fn next(&mut self) -> Option<Slot> {
        while self.next != 0 {
            let record = &self.store.records[self.next];
            let slot = std::mem::replace(&mut self.next, record.next);
            let profile = &self.store.profiles[record.profile];
            let found = match self.term {
                Term::Mark(mark) => profile.has(mark),
                Term::Family(family) => profile.family == family,
                Term::FamilyFrom(family, source) => {
                    profile.family == family && self.store.extra(record).source == source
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
        self.holders.get(entity).counts
    }

    /// The entity's summary, in which a clear bit proves that a mark with no lane is absent.
    #[inline]
    pub(crate) fn summary(&self, entity: E) -> u64 {
        self.holders.get(entity).summary
    }

    /// All the entity's instances, in attach order.
    #[inline]
    pub(crate) fn on(&self, entity: E) -> impl Iterator<Item = Slot> {
        let some = |slot: Slot| (slot != 0).then_some(slot);
        let head = some(self.holders.get(entity).head);
        std::iter::successors(head, move |&slot| some(self.records[slot].next))
    }

    #[inline]
    pub(crate) fn search(&self, entity: E, term: Term) -> Found<'_, E> {
        let holder = self.holders.get(entity);
        let mut found = Found { store: self, term, next: holder.head, indexed: None };
        if holder.summary & CROWDED != 0 {
            (found.next, found.indexed) = (0, self.in_crowd(entity, term));
        } else if let Term::Mark(mark) = term {
            let hint = match self.lanes.unit(mark) {
                Some(unit) => holder.counts & (0xf * unit),
                None => holder.summary & mark.bit(),
            };
            found.next *= u32::from(hint != 0);
        }
        found
    }

    #[cold]
    fn in_crowd(&self, entity: E, term: Term) -> Option<btree_map::Values<'_, EffectId, Slot>> {
        Some(self.crowds[&entity].index.get(&term)?.values())
    }

    /// The entity's instances that have the mark now.
    #[inline]
    pub(crate) fn find(&self, entity: E, mark: Mark) -> Found<'_, E> {
        self.search(entity, Term::Mark(mark))
    }

    #[inline(never)]
    pub(crate) fn any(&self, entity: E, mark: Mark) -> bool {
        self.find(entity, mark).next().is_some()
    }

    /// The entity's instances of a class or with a tag, even one that rests, in attach order.
    pub(crate) fn carrying(&self, entity: E, mark: Mark) -> impl Iterator<Item = Slot> {
        let mut awake = self.find(entity, mark).peekable();
        let mut resting = self.find(entity, mark.resting()).peekable();
        std::iter::from_fn(move || match (awake.peek(), resting.peek()) {
            (Some(&a), Some(&b)) if self.records[b].id() < self.records[a].id() => resting.next(),
            _ => awake.next().or_else(|| resting.next()),
        })
    }

    /// The entity's instances of a family, or only those from one source.
    #[inline]
    pub(crate) fn matches(&self, entity: E, family: u32, only: Option<Option<E>>) -> Found<'_, E> {
        let place = |source: Option<E>| match source {
            Some(source) if source == entity => 0,
            _ => source.and_then(|source| self.sources.place(source)).unwrap_or(u32::MAX),
        };
        let term = only.map_or(Term::Family(family), |from| Term::FamilyFrom(family, place(from)));
        self.search(entity, term)
    }
}
