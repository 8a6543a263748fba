//! The holders whose keys are not small integers.

use super::holders::Holder;
use crate::model::Map;
use crate::model::id::Key;
use crate::model::mark::spread;
use std::hint::select_unpredictable;

reusing_clone! {
    /// Such keys often have an index in their low bits, so those pick a place in a vector, and
    /// collisions spill to a map.
    ///
    /// A holder with no instances is a free place. It reads as "holds nothing" under any key, so
    /// asking about an entity with no effects takes no branch that could be mispredicted.
    pub(super) struct Scattered<E> {
        /// As long as the highest place in use.
        direct: Vec<(E, Holder)>,
        mask: usize,
        /// Boxed for the reason given at `Lists`, and `None` until a key collides.
        spilled: Option<Box<Map<E, Holder>>>,
    }
}

impl<E: Key> Scattered<E> {
    pub(super) fn new() -> Self {
        Scattered { direct: Vec::new(), mask: 63, spilled: None }
    }

    #[inline]
    fn place(&self, key: E) -> usize {
        spread(&key) as usize & self.mask
    }

    #[inline(always)]
    pub(super) fn get(&self, key: E) -> Holder {
        static NOTHING: Holder = Holder::NOTHING;
        let Some((owner, holder)) = self.direct.get(self.place(key)) else { return NOTHING };
        match &self.spilled {
            Some(spilled) if *owner != key => *look_up(spilled, key).unwrap_or(&NOTHING),
            _ => *select_unpredictable(*owner == key, holder, &NOTHING),
        }
    }

    /// The entity's holder, made if need be. `instances` bounds the memory to spend.
    #[inline]
    pub(super) fn entry(&mut self, key: E, instances: usize) -> &mut Holder {
        let place = self.place(key);
        match self.direct.get(place) {
            Some((owner, _)) if *owner == key => &mut self.direct[place].1,
            _ => self.elsewhere(key, instances),
        }
    }

    #[inline(never)]
    fn elsewhere(&mut self, key: E, instances: usize) -> &mut Holder {
        let place = self.reach(key);
        let (rival, held) = self.direct[place];
        if !self.spilled.as_ref().is_some_and(|spilled| spilled.contains_key(&key)) {
            if held.list.head == 0 {
                self.direct[place] = (key, Holder::NOTHING);
                return &mut self.direct[place].1;
            }
            // Keys that lie close together are worth more room, since it ends all collisions.
            let gap = (spread(&key).wrapping_sub(spread(&rival)) as i32).unsigned_abs();
            if (gap != 0 && gap as usize <= 8 * instances + 256) || self.mask < instances {
                self.grow();
                return self.elsewhere(key, instances);
            }
        }
        self.spilled.get_or_insert_default().entry(key).or_insert(Holder::NOTHING)
    }

    /// The key's place, with the vector made long enough. The key fills the places before, where
    /// it can match nothing.
    fn reach(&mut self, key: E) -> usize {
        let place = self.place(key);
        if place >= self.direct.capacity() {
            let spare = (place / 8).min(self.mask - place);
            self.direct.reserve_exact(place + 1 + spare - self.direct.len());
        }
        if place >= self.direct.len() {
            self.direct.resize(place + 1, (key, Holder::NOTHING));
        }
        place
    }

    fn grow(&mut self) {
        let roomier = Scattered { mask: 2 * self.mask + 1, ..Scattered::new() };
        for (key, holder) in std::mem::replace(self, roomier).into_held() {
            let place = self.reach(key);
            match self.direct[place].1.list.head {
                0 => self.direct[place] = (key, holder),
                _ => _ = self.spilled.get_or_insert_default().insert(key, holder),
            }
        }
    }

    pub(super) fn into_held(self) -> impl Iterator<Item = (E, Holder)> {
        let all = self.direct.into_iter().chain(*self.spilled.unwrap_or_default());
        all.filter(|(_, holder)| holder.list.head != 0)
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
fn look_up<E: Key>(spilled: &Map<E, Holder>, key: E) -> Option<&Holder> {
    spilled.get(&key)
}
