//! Lifting an entity's effects out of their table, and putting them in another.

use super::operation::{operation, settle};
use super::remove;
use crate::model::id::{EffectId, Key};
use crate::model::outcome::End;
use crate::store::{Slot, Store};
use crate::table::effects::Effects;
use crate::table::rekey::MoveError;
use crate::table::world::EffectWorld;

#[track_caller]
pub(super) fn take<W: EffectWorld>(world: &mut W, entity: W::Entity) -> Effects<W> {
    world.effects().assert_between_ticks("take an entity's effects");
    operation(world, |world| leave_parents(world, entity));
    let taken = operation(world, |world| world.effects_mut().lift(entity));
    // Only what an `end` attached in the meantime can be left.
    remove::end_all(world, entity, End::Removed);
    world.effects_mut().store.sources.forget(entity);
    world.on_effects_changed(entity);
    taken
}

#[track_caller]
pub(super) fn put<W: EffectWorld>(
    world: &mut W,
    taken: &Effects<W>,
    map: impl FnMut(W::Entity) -> Option<W::Entity>,
) -> Result<Vec<(EffectId, EffectId)>, MoveError<W::Entity>> {
    let ids = world.effects_mut().put(taken, map)?;
    for &(_, id) in &ids {
        let involved = world.effects().instance(id).map(|it| [Some(it.entity()), it.source()]);
        involved.into_iter().flatten().flatten().for_each(|it| world.on_effects_changed(it));
    }
    Ok(ids)
}

/// The parents of an instance that are on other entities, with those entities.
fn parents_elsewhere<E: Key>(store: &Store<E>, slot: Slot) -> impl Iterator<Item = (EffectId, E)> {
    let record = store.record(slot);
    let parents = store.links.parents(record.id()).filter_map(|(parent, _)| store.listed(parent));
    let parents = parents.map(|slot| (store.record(slot).id(), store.record(slot).entity));
    parents.filter(|&(_, holder)| holder != record.entity)
}

/// What others keep up on the entity would last for ever without them, so it ends here.
fn leave_parents<W: EffectWorld>(world: &mut W, entity: W::Entity) {
    let store = &world.effects().store;
    let links_of =
        |slot| parents_elsewhere(store, slot).map(move |it| (it, store.record(slot).id()));
    let links: Vec<_> = store.on(entity).flat_map(links_of).collect();
    for ((parent, owner), child) in links {
        let table = world.effects_mut();
        if let (Some(slot), Some(_)) =
            (table.store.listed(child), table.store.links.remove(parent, child))
        {
            match table.store.links.is_child(child) {
                true => table.withdraw(slot, owner),
                false => remove::end(world, slot, End::Removed),
            }
            settle(world);
        }
    }
}

impl<W: EffectWorld> Effects<W> {
    /// Moves instances to a table of their own with no `end`. Their children elsewhere do end.
    fn lift(&mut self, entity: W::Entity) -> Self {
        let store = &self.store;
        let free = store.on(entity).filter(|&slot| parents_elsewhere(store, slot).next().is_none());
        let moves: Vec<_> = free.map(|slot| (slot, store.state(slot))).collect();
        let mut taken = Self::around(Store::new(store.hz, store.now, false, store.next_id()));
        taken.copy_in(self, &moves);

        for (parent, child, _) in taken.store.links.iter() {
            self.store.links.remove(parent, child);
        }
        moves.iter().for_each(|&(slot, _)| self.store.unlist(slot));
        moves.iter().for_each(|&(slot, _)| self.cut_links(slot));
        moves.iter().for_each(|&(slot, _)| self.store.release(slot));
        taken
    }
}
