//! From entities to the small record of what each holds.

use super::Slot;
use super::scattered::Scattered;
use crate::model::cold;
use crate::model::id::Key;
use crate::model::mark::spread;
use std::any::TypeId;

/// What one entity holds.
#[derive(Clone, Copy)]
pub(super) struct Holder {
    /// Four bits for each lane: how many instances have its mark. 8 means "8 or more".
    pub(super) counts: u64,
    pub(super) list: List,
}

impl Holder {
    pub(super) const NOTHING: Holder =
        Holder { counts: 0, list: List { summary: 0, head: 0, tail: 0 } };
}

/// An entity's instances, linked in attach order.
#[derive(Clone, Copy)]
pub(super) struct List {
    /// How many there are, and a Bloom filter of their marks that have no lane.
    pub(super) summary: u64,
    pub(super) head: Slot,
    pub(super) tail: Slot,
}

reusing_clone! {
    /// Small integer keys index two vectors, with no key to compare. Any other key is scattered.
    pub(super) struct Holders<E> {
        counts: Vec<u64>,
        lists: Vec<List>,
        scattered: Scattered<E>,
    }
}

/// The key as an index, if it is an integer. Only then does its hash tell it from all others.
#[inline(always)]
fn index<E: Key>(key: E) -> Option<usize> {
    macro_rules! is_any {
        ($($integer:ty),*) => { $(TypeId::of::<E>() == TypeId::of::<$integer>())||* };
    }
    let is_integer = is_any!(usize, u64, u32, u16, u8, i64, i32);
    usize::try_from(spread(&key)).ok().filter(|_| is_integer)
}

impl<E: Key> Holders<E> {
    pub(super) fn new() -> Self {
        Holders { counts: Vec::new(), lists: Vec::new(), scattered: Scattered::new() }
    }

    #[inline(always)]
    pub(super) fn counts(&self, key: E) -> u64 {
        match index(key).and_then(|at| self.counts.get(at)) {
            Some(&counts) => counts,
            None => self.beyond(key).counts(key),
        }
    }

    #[inline(always)]
    pub(super) fn list(&self, key: E) -> List {
        match index(key).and_then(|at| self.lists.get(at)) {
            Some(&list) => list,
            None => self.beyond(key).list(key),
        }
    }

    #[inline(always)]
    fn beyond(&self, key: E) -> &Scattered<E> {
        if index(key).is_some() {
            cold();
        }
        &self.scattered
    }

    /// The entity's counts and list, made if need be. `instances` bounds the memory to spend.
    #[inline(always)]
    pub(super) fn entry(&mut self, key: E, instances: usize) -> (&mut u64, &mut List) {
        if let Some(at) =
            index(key).filter(|&at| at < self.counts.len() || self.cover(at, instances))
        {
            return (&mut self.counts[at], &mut self.lists[at]);
        }
        self.scattered.entry(key, instances)
    }

    /// Lengthens the vectors to reach `at`, if there are instances enough to justify it.
    #[inline]
    fn cover(&mut self, at: usize, instances: usize) -> bool {
        let worthwhile = at < 8 * instances + 256;
        if worthwhile {
            self.lengthen((at + 1).max(self.counts.len() + self.counts.len() / 16 + 16), instances);
        }
        worthwhile
    }

    #[cold]
    fn lengthen(&mut self, len: usize, instances: usize) {
        self.counts.reserve_exact(len - self.counts.len());
        self.counts.resize(len, 0);
        self.lists.reserve_exact(len - self.lists.len());
        self.lists.resize(len, Holder::NOTHING.list);
        for (key, holder) in std::mem::replace(&mut self.scattered, Scattered::new()).into_held() {
            let (counts, list) = match index(key).filter(|&at| at < len) {
                Some(at) => (&mut self.counts[at], &mut self.lists[at]),
                None => self.scattered.entry(key, instances),
            };
            (*counts, *list) = (holder.counts, holder.list);
        }
    }

    /// To be called when an entity's last instance may have gone.
    #[inline]
    pub(super) fn release(&mut self, key: E) {
        self.scattered.release(key);
    }
}
