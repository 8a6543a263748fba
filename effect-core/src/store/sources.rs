//! The entities that have applied effects to others.

use super::Slot;
use super::pool::Pool;
use crate::model::Map;
use crate::model::id::Key;

reusing_clone! {
    /// Instances point here, not at the entity, so a despawn cuts them all off in one step, and a
    /// later entity with the same key is not mistaken for their source.
    pub(crate) struct Sources<E> {
        /// The entity, until it is despawned, and how many instances point here.
        places: Pool<(Option<E>, u32)>,
        by_entity: Map<E, u32>,
        /// For each place, a list of the instances that count its turns: the one that follows each
        /// and the one before it. Slot 0 stands for the list's head.
        followers: Map<(u32, Slot), (Slot, Slot)>,
    }
}

impl<E: Key> Sources<E> {
    pub(super) fn new() -> Self {
        let places = Pool::starting_with((None, 0));
        Sources { places, by_entity: Map::default(), followers: Map::default() }
    }

    #[inline]
    pub(super) fn entity(&self, place: u32) -> Option<E> {
        self.places[place].0
    }

    /// The entity of a place that only one instance points at.
    #[inline]
    pub(super) fn sole(&self, place: u32) -> Option<E> {
        let (entity, users) = self.places[place];
        entity.filter(|_| users == 1)
    }

    pub(super) fn place(&self, entity: E) -> Option<u32> {
        self.by_entity.get(&entity).copied()
    }

    /// A place for one more instance to point at. `None` is a source that is gone.
    pub(super) fn acquire(&mut self, entity: Option<E>) -> u32 {
        let mut insert = || self.places.insert((entity, 0));
        let place = match entity {
            Some(entity) => *self.by_entity.entry(entity).or_insert_with(insert),
            None => insert(),
        };
        self.places[place].1 += 1;
        place
    }

    pub(super) fn release(&mut self, place: u32) {
        if place == 0 {
            return;
        }
        self.places[place].1 -= 1;
        if let (entity, 0) = self.places[place] {
            entity.and_then(|entity| self.by_entity.remove(&entity));
            self.places.remove(place);
        }
    }

    pub(crate) fn forget(&mut self, entity: E) {
        if let Some(place) = self.by_entity.remove(&entity) {
            self.places[place].0 = None;
        }
    }

    /// Makes an instance count a place's turns, if it does not yet.
    pub(super) fn follow(&mut self, place: u32, slot: Slot) {
        if !self.followers.contains_key(&(place, slot)) {
            let next = std::mem::replace(&mut self.neighbours(place, 0).0, slot);
            self.neighbours(place, next).1 = slot;
            self.followers.insert((place, slot), (next, 0));
        }
    }

    pub(super) fn unfollow(&mut self, place: u32, slot: Slot) {
        match self.followers.remove(&(place, slot)) {
            None => {}
            Some((0, 0)) => _ = self.followers.remove(&(place, 0)),
            Some((next, previous)) => {
                self.neighbours(place, previous).0 = next;
                self.neighbours(place, next).1 = previous;
            }
        }
    }

    fn neighbours(&mut self, place: u32, slot: Slot) -> &mut (Slot, Slot) {
        self.followers.entry((place, slot)).or_default()
    }

    /// The instances on other entities that count this one's turns, in no particular order.
    #[inline]
    pub(crate) fn followers_of(&self, entity: E) -> impl Iterator<Item = Slot> {
        let place = if self.followers.is_empty() { None } else { self.place(entity) };
        let next = move |&slot: &Slot| {
            Some(self.followers.get(&(place?, slot))?.0).filter(|&next| next != 0)
        };
        std::iter::successors(next(&0), next)
    }
}
