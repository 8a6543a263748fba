//! The entities that have applied effects to others.

use super::pool::Pool;
use crate::model::Map;
use crate::model::id::{EffectId, Key};
use std::collections::BTreeSet;

reusing_clone! {
    /// Instances point here, not at the entity, so a despawn cuts them all off in one step, and a
    /// later entity with the same key is not mistaken for their source.
    pub(crate) struct Sources<E> {
        /// The entity, until it is despawned, and how many instances point here.
        places: Pool<(Option<E>, u32)>,
        by_entity: Map<E, u32>,
        /// The instances that count their source's turns.
        pub(super) followers: BTreeSet<(u32, EffectId)>,
    }
}

impl<E: Key> Sources<E> {
    pub(super) fn new() -> Self {
        let places = Pool::starting_with((None, 0));
        Sources { places, by_entity: Map::default(), followers: BTreeSet::new() }
    }

    #[inline]
    pub(super) fn entity(&self, place: u32) -> Option<E> {
        self.places[place].0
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

    /// The instances on other entities that count this one's turns.
    #[inline]
    pub(crate) fn followers_of(&self, entity: E) -> impl Iterator<Item = EffectId> {
        let place = if self.followers.is_empty() { None } else { self.place(entity) };
        let range = |place| self.followers.range((place, EffectId(0))..(place + 1, EffectId(0)));
        place.into_iter().flat_map(range).map(|&(_, id)| id)
    }
}
