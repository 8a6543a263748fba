//! Giving instances other entity keys, in their own table or in another.

use super::calls::Calls;
use super::effects::Effects;
use super::world::EffectWorld;
use crate::model::Map;
use crate::model::id::{EffectId, Key};
use crate::store::column::Payload;
use crate::store::state::State;
use crate::store::{Slot, Store};
use std::fmt::{self, Debug, Display};

/// Why [`Effects::map_entities`] or [`put_effects`](crate::EffectsExt::put_effects)
/// changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError<E> {
    /// Two entities were both given this key.
    SameKey(E),
    /// This holder was given no key.
    NoKey(E),
    /// This entity holds effects already.
    Occupied(E),
    /// The tables tick at different rates.
    OtherRate {
        /// The rate of the table that the effects came from.
        from: u32,
        /// The rate of the table that they were put in.
        to: u32,
    },
}

impl<E: Debug> Display for MoveError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SameKey(key) => write!(f, "two entities were both given the key {key:?}"),
            Self::NoKey(key) => write!(f, "entity {key:?} holds effects, but was given no new key"),
            Self::Occupied(key) => {
                write!(f, "entity {key:?} holds effects already; put the moved ones on it first")
            }
            Self::OtherRate { from, to } => {
                write!(f, "effects timed at {from} Hz cannot run in a table of {to} Hz")
            }
        }
    }
}

impl<E: Debug> std::error::Error for MoveError<E> {}

/// Asks `map` once for each holder and source, in attach order.
fn new_keys<E: Key>(
    store: &Store<E>,
    mut map: impl FnMut(E) -> Option<E>,
) -> Result<Map<E, Option<E>>, MoveError<E>> {
    let (mut keys, mut given) = (Map::default(), Map::default());
    for record in store.slots().map(|slot| store.record(slot)) {
        for old in std::iter::once(record.entity).chain(store.source(record)) {
            if let Some(new) = *keys.entry(old).or_insert_with(|| map(old))
                && *given.entry(new).or_insert(old) != old
            {
                return Err(MoveError::SameKey(new));
            }
        }
    }
    Ok(keys)
}

impl<W: EffectWorld> Effects<W> {
    /// Replaces the key of every holder and source, for engines that hand out new keys on load.
    /// `map` is called once for each entity, in attach order. Ids stay, and no callback runs.
    ///
    /// Keys inside an effect's own fields are not seen.
    ///
    /// # Errors
    /// If two entities are given one key. The table is then unchanged.
    ///
    /// # Panics
    /// Inside a callback.
    #[track_caller]
    pub fn map_entities(
        &mut self,
        mut map: impl FnMut(W::Entity) -> W::Entity,
    ) -> Result<(), MoveError<W::Entity>> {
        self.assert_at_rest("map entities");
        let keys = new_keys(&self.store, |old| Some(map(old)))?;
        self.store = self.store.rebuilt(self.store.lanes.owners(), |old| keys[&old].unwrap_or(old));
        self.bases.clear();
        self.calls = Calls::new();
        Ok(())
    }

    #[track_caller]
    pub(crate) fn put(
        &mut self,
        taken: &Self,
        map: impl FnMut(W::Entity) -> Option<W::Entity>,
    ) -> Result<Vec<(EffectId, EffectId)>, MoveError<W::Entity>> {
        self.assert_between_ticks("put effects in a table");
        taken.assert_between_ticks("put effects in a table");
        if taken.hz() != self.hz() {
            return Err(MoveError::OtherRate { from: taken.hz(), to: self.hz() });
        }
        let keys = new_keys(&taken.store, map)?;
        let mut moves = Vec::new();
        for slot in taken.store.slots() {
            let old = taken.store.state(slot);
            let entity = keys[&old.entity].ok_or(MoveError::NoKey(old.entity))?;
            if self.store.on(entity).next().is_some() {
                return Err(MoveError::Occupied(entity));
            }
            let id = EffectId(self.store.next_id() + moves.len() as u64);
            let source = old.source.and_then(|source| keys[&source]);
            moves.push((slot, State { id, entity, source, ..old }));
        }
        let ids = self.copy_in(taken, &moves);
        self.tidy();
        Ok(ids)
    }

    /// Lists instances of `other` in the given states, with the links among them, and returns their
    /// ids there and here. They must be in attach order, and all that their holders are to hold.
    pub(crate) fn copy_in(
        &mut self,
        other: &Self,
        moves: &[(Slot, State<W::Entity>)],
    ) -> Vec<(EffectId, EffectId)> {
        let (mut ids, mut slots) = (Vec::new(), Vec::new());
        for (slot, state) in moves {
            let record = other.store.record(*slot);
            let fields = &mut Payload::Copy(other.store.fields(record));
            let column = self.column_of(other.class(*slot), fields);
            slots.push(self.store.restore(column, state, fields));
            ids.push((record.id(), state.id));
        }
        self.store.work_out_influence(&slots);
        for &(old, parent) in &ids {
            for (child, link) in other.store.links.children(old) {
                if let Ok(at) = ids.binary_search_by_key(&child, |&(old, _)| old) {
                    self.store.link(parent, ids[at].1, link);
                }
            }
        }
        ids
    }

    /// Half a tick cannot be carried to another clock: an update would be lost or doubled.
    #[track_caller]
    pub(crate) fn assert_between_ticks(&self, doing: &str) {
        self.assert_at_rest(doing);
        assert!(
            !self.store.mid_tick,
            "cannot {doing} in the middle of a tick; do it after `tick_effects` returns"
        );
    }
}
