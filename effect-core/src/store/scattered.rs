//! The holders whose keys are not small integers.

use super::holders::{Holder, List};
use crate::model::Map;
use crate::model::id::Key;
use crate::model::mark::spread;
use std::hint::select_unpredictable;

static NOTHING: Holder = Holder::NOTHING;

reusing_clone! {
    /// Such keys often have an index in their low bits, so those pick a place in two vectors, and
    /// collisions spill to a map.
    ///
    /// A holder with no instances is a free place. It reads as "holds nothing" under any key, so
    /// asking about an entity with no effects takes no branch that could be mispredicted.
    pub(super) struct Scattered<E> {
        /// Keys and their counts, which is all that `has` reads. As long as the highest place in use.
        direct: Vec<(E, u64)>,
        lists: Vec<List>,
        mask: usize,
        /// Boxed for the reason given at `Lists`, and `None` until a key collides.
        spilled: Option<Box<Map<E, Holder>>>,
    }
}

impl<E: Key> Scattered<E> {
    pub(super) fn new() -> Self {
        Scattered { direct: Vec::new(), lists: Vec::new(), mask: 63, spilled: None }
    }

    #[inline]
    fn place(&self, key: E) -> usize {
        spread(&key) as usize & self.mask
    }

    #[inline(always)]
    pub(super) fn counts(&self, key: E) -> u64 {
        *self.get(key, |_, counts| Some(counts), |holder| &holder.counts)
    }

    #[inline(always)]
    pub(super) fn list(&self, key: E) -> List {
        *self.get(key, |place, _| self.lists.get(place), |holder| &holder.list)
    }

    /// One part of the key's holder.
    #[inline(always)]
    fn get<'a, T>(
        &'a self,
        key: E,
        at: impl FnOnce(usize, &'a u64) -> Option<&'a T>,
        of: impl Fn(&Holder) -> &T,
    ) -> &'a T {
        let (place, nothing) = (self.place(key), of(&NOTHING));
        let Some((owner, counts)) = self.direct.get(place) else { return nothing };
        match &self.spilled {
            Some(spilled) if *owner != key => of(look_up(spilled, key)),
            _ => select_unpredictable(*owner == key, at(place, counts).unwrap_or(nothing), nothing),
        }
    }

    /// The entity's counts and list, made if need be. `instances` bounds the memory to spend.
    #[inline]
    pub(super) fn entry(&mut self, key: E, instances: usize) -> (&mut u64, &mut List) {
        let place = self.place(key);
        match self.direct.get(place) {
            Some((owner, _)) if *owner == key => {
                (&mut self.direct[place].1, &mut self.lists[place])
            }
            _ => self.elsewhere(key, instances),
        }
    }

    #[inline(never)]
    fn elsewhere(&mut self, key: E, instances: usize) -> (&mut u64, &mut List) {
        let place = self.reach(key);
        if !self.spilled.as_ref().is_some_and(|spilled| spilled.contains_key(&key)) {
            if self.lists[place].head == 0 {
                self.settle(place, key, Holder::NOTHING);
                return (&mut self.direct[place].1, &mut self.lists[place]);
            }
            // Keys that lie close together are worth more room, since it ends all collisions.
            let rival = self.direct[place].0;
            let gap = (spread(&key).wrapping_sub(spread(&rival)) as i32).unsigned_abs();
            if (gap != 0 && gap as usize <= 8 * instances + 256) || self.mask < instances {
                self.grow();
                return self.elsewhere(key, instances);
            }
        }
        let holder = self.spilled.get_or_insert_default().entry(key).or_insert(Holder::NOTHING);
        (&mut holder.counts, &mut holder.list)
    }

    fn settle(&mut self, place: usize, key: E, holder: Holder) {
        (self.direct[place], self.lists[place]) = ((key, holder.counts), holder.list);
    }

    /// The key's place, with the vectors made long enough. The key fills the places before, where
    /// it can match nothing.
    fn reach(&mut self, key: E) -> usize {
        let place = self.place(key);
        if place >= self.direct.capacity() {
            let more = place + 1 + (place / 8).min(self.mask - place) - self.direct.len();
            self.direct.reserve_exact(more);
            self.lists.reserve_exact(more);
        }
        if place >= self.direct.len() {
            self.direct.resize(place + 1, (key, 0));
            self.lists.resize(place + 1, Holder::NOTHING.list);
        }
        place
    }

    fn grow(&mut self) {
        let roomier = Scattered { mask: 2 * self.mask + 1, ..Scattered::new() };
        for (key, holder) in std::mem::replace(self, roomier).into_held() {
            let place = self.reach(key);
            match self.lists[place].head {
                0 => self.settle(place, key, holder),
                _ => _ = self.spilled.get_or_insert_default().insert(key, holder),
            }
        }
    }

    pub(super) fn into_held(self) -> impl Iterator<Item = (E, Holder)> {
        let direct = self.direct.into_iter().zip(self.lists);
        let direct = direct.map(|((key, counts), list)| (key, Holder { counts, list }));
        direct.chain(*self.spilled.unwrap_or_default()).filter(|(_, holder)| holder.list.head != 0)
    }

    #[inline]
    pub(super) fn release(&mut self, key: E) {
        if self.spilled.is_some() {
            self.release_spilled(key);
        }
    }

    #[inline(never)]
    fn release_spilled(&mut self, key: E) {
        if self.direct.get(self.place(key)).is_some_and(|(owner, _)| *owner != key)
            && let Some(spilled) = &mut self.spilled
            && spilled.get(&key).is_some_and(|holder| holder.list.head == 0)
        {
            spilled.remove(&key);
        }
    }
}

#[inline(never)]
fn look_up<E: Key>(spilled: &Map<E, Holder>, key: E) -> &Holder {
    spilled.get(&key).unwrap_or(&NOTHING)
}
