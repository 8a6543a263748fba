//! From entities to the small record of what each holds.

use super::Slot;
use crate::model::Map;
use crate::model::id::Key;
use crate::model::mark::spread;
use std::hint::select_unpredictable;

/// What one entity holds.
#[derive(Clone, Copy)]
pub(super) struct Holder<E> {
    key: E,
    /// Four bits for each lane: how many instances have its mark. 8 means "8 or more".
    pub(super) counts: u64,
    /// How many instances there are, and a Bloom filter of the marks that have no lane.
    pub(super) summary: u64,
    /// The ends of its list of instances, which is in attach order.
    pub(super) head: Slot,
    pub(super) tail: Slot,
}

impl<E> Holder<E> {
    fn vacant(key: E) -> Self {
        Holder { key, counts: 0, summary: 0, head: 0, tail: 0 }
    }
}

reusing_clone! {
    /// Keys are usually dense, so their low bits index a vector, and collisions spill to a map.
    ///
    /// A holder with no instances is a free place. It reads as "holds nothing" under any key, so
    /// asking about an entity with no effects takes no branch that could be mispredicted.
    pub(super) struct Holders<E> {
        /// As long as the highest place in use, so dense keys leave no tail of unused places.
        direct: Vec<Holder<E>>,
        mask: usize,
        /// Boxed for the reason given at [`Lists`](super::search::Lists), and `None` until a key collides.
        spilled: Option<Box<Map<E, Holder<E>>>>,
    }
}

impl<E: Key> Holders<E> {
    pub(super) fn new() -> Self {
        Holders { direct: Vec::new(), mask: 63, spilled: None }
    }

    #[inline]
    fn place(&self, key: E) -> usize {
        spread(&key) as usize & self.mask
    }

    /// A copy of the entity's holder, which is vacant if it holds nothing.
    #[inline(always)]
    pub(super) fn get(&self, key: E) -> Holder<E> {
        let Some(mut holder) = self.direct.get(self.place(key)) else { return Holder::vacant(key) };
        // Tested first and alone, so that a game's loop is compiled once for each answer.
        if let Some(spilled) = &self.spilled
            && holder.key != key
        {
            holder = look_up(spilled, key).unwrap_or(holder);
        }
        let found = holder.key == key;
        Holder {
            key,
            counts: select_unpredictable(found, holder.counts, 0),
            summary: select_unpredictable(found, holder.summary, 0),
            head: select_unpredictable(found, holder.head, 0),
            tail: select_unpredictable(found, holder.tail, 0),
        }
    }

    /// The entity's holder, made if need be. `instances` bounds the memory that may be spent.
    #[inline]
    pub(super) fn entry(&mut self, key: E, instances: usize) -> &mut Holder<E> {
        let place = self.place(key);
        match self.direct.get(place) {
            Some(holder) if holder.key == key => &mut self.direct[place],
            _ => self.elsewhere(key, instances),
        }
    }

    #[inline(never)]
    fn elsewhere(&mut self, key: E, instances: usize) -> &mut Holder<E> {
        let place = self.place(key);
        if place >= self.direct.len() {
            let spare = (place / 8).min(self.mask - place);
            if place >= self.direct.capacity() {
                self.direct.reserve_exact(place + 1 + spare - self.direct.len());
            }
            self.direct.resize(place + 1, Holder::vacant(key));
        }
        let rival = self.direct[place];
        if !self.spilled.as_ref().is_some_and(|spilled| spilled.contains_key(&key)) {
            if rival.head == 0 {
                self.direct[place] = Holder::vacant(key);
                return &mut self.direct[place];
            }
            // Keys that lie close together are worth more room, since it ends all collisions.
            let gap = (spread(&key).wrapping_sub(spread(&rival.key)) as i32).unsigned_abs();
            let dense = gap != 0 && gap as usize <= 8 * instances + 256;
            if dense || self.mask < instances {
                self.grow();
                return self.elsewhere(key, instances);
            }
        }
        self.spilled.get_or_insert_default().entry(key).or_insert(Holder::vacant(key))
    }

    fn grow(&mut self) {
        self.mask = 2 * self.mask + 1;
        let (direct, spilled) =
            (std::mem::take(&mut self.direct), std::mem::take(&mut self.spilled));
        for holder in direct.into_iter().chain(spilled.unwrap_or_default().into_values()) {
            if holder.head != 0 {
                let place = self.place(holder.key);
                if place >= self.direct.len() {
                    self.direct.resize(place + 1, Holder::vacant(holder.key));
                }
                match self.direct[place].head {
                    0 => self.direct[place] = holder,
                    _ => _ = self.spilled.get_or_insert_default().insert(holder.key, holder),
                }
            }
        }
    }

    /// To be called when an entity's last instance may have gone.
    #[inline]
    pub(super) fn release(&mut self, key: E) {
        if self.spilled.is_some() {
            self.release_spilled(key);
        }
    }

    #[inline(never)]
    fn release_spilled(&mut self, key: E) {
        let is_direct = self.direct[self.place(key)].key == key;
        if let Some(spilled) = self.spilled.as_mut().filter(|it| !is_direct && it[&key].head == 0) {
            spilled.remove(&key);
        }
    }
}

#[inline(never)]
fn look_up<E: Key>(spilled: &Map<E, Holder<E>>, key: E) -> Option<&Holder<E>> {
    spilled.get(&key)
}
