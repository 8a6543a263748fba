//! Keeping an effect on whoever is in range.
//!
//! An aura has no state but its links, so it is saved and rolled back with them.

use super::attach::{Request, apply};
use super::operation::{operation, settle};
use super::plan::Plan;
use super::remove;
use crate::model::id::EffectId;
use crate::model::outcome::End;
use crate::model::span::Length;
use crate::store::Slot;
use crate::store::column::Payload;
use crate::store::links::Link;
use crate::store::listing::Application;
use crate::table::effects::Effects;
use crate::table::world::EffectWorld;
use std::any::Any;

pub(crate) fn update<W: EffectWorld>(
    world: &mut W,
    aura: EffectId,
    in_range: &mut dyn Iterator<Item = W::Entity>,
    request: Request<W::Entity>,
    fields: &dyn Any,
) {
    let table = world.effects_mut();
    let Some(slot) = table.store.listed(aura) else { return };
    let owner = table.store.record(slot).entity;
    let (new, verdict) = table.prepare(owner, request);
    let new = Application { parent: Some(aura), ..new };
    let profile = &table.store.profiles[new.profile];
    let family = profile.family;
    if let Err(refusal) = verdict.and(profile.refusal.map_or(Ok(()), Err)) {
        table.refuse(&new, refusal);
        return;
    }

    // For each entity in range: whether it has its child already.
    let mut members = std::mem::take(&mut table.calls.members);
    let mut entering = std::mem::take(&mut table.calls.entering);
    if !table.store.profile(slot).is_resting() {
        entering.extend(in_range.filter(|&entity| members.insert(entity, false).is_none()));
    }
    let mut changed = smallvec::SmallVec::<[(EffectId, bool); 32]>::new();
    for (child, link) in table.store.links.children(aura) {
        let store = &table.store;
        if let Some(slot) = store.listed(child).filter(|&it| store.profile(it).family == family) {
            let inside =
                members.get_mut(&store.record(slot).entity).map(|has| *has = true).is_some();
            changed.extend((inside == link.lingering).then_some((child, inside)));
        }
    }
    entering.retain(|entity| !members[entity]);
    members.clear();
    table.calls.members = members;

    operation(world, |world| {
        for (child, inside) in changed {
            let store = &mut world.effects_mut().store;
            match (store.listed(child), store.links.get(aura, child)) {
                (Some(slot), Some(link)) if inside => {
                    store.link(aura, child, Link { lingering: false, ..link });
                    store.set_left(slot, new.duration);
                }
                (Some(slot), Some(link)) => leave(world, aura, owner, slot, link),
                _ => {}
            }
            settle(world);
        }
        for entity in entering.drain(..) {
            let new = Application { entity, ..new };
            if world.effects_mut().has_room_for(new) {
                apply(world, new, Ok(()), &mut Payload::Copy(fields));
            }
        }
        world.effects_mut().calls.entering = entering;
    });
}

fn leave<W: EffectWorld>(world: &mut W, aura: EffectId, owner: W::Entity, slot: Slot, link: Link) {
    let table = world.effects_mut();
    let (store, child) = (&table.store, table.store.record(slot).id());
    if store.links.parents(child).nth(1).is_some() {
        table.store.links.remove(aura, child);
        return table.withdraw(slot, owner);
    }
    let Some(linger) = store.profile(slot).measured.linger else {
        return remove::end(world, slot, End::Removed);
    };
    let ends_sooner = match (store.left(store.record(slot)), linger) {
        (Length::Fine(left), Length::Fine(linger)) => left <= linger,
        (Length::Turns(left, _), Length::Turns(linger, _)) => left <= linger,
        (_, linger) => linger == Length::Forever,
    };
    if !ends_sooner {
        table.store.set_left(slot, linger);
    }
    table.store.link(aura, child, Link { lingering: true, ..link });
}

impl<W: EffectWorld> Effects<W> {
    /// An aura tries again on every update, so it waits in silence where it would be refused, and
    /// never ousts the child of another: the two would take turns for ever.
    fn has_room_for(&mut self, mut new: Application<W::Entity>) -> bool {
        match self.plan(&mut new) {
            Ok(Plan::Oust(rival, _)) => {
                let mut parents = self.store.links.parents(self.store.record(rival).id());
                parents.all(|(_, link)| link.lingering)
            }
            Ok(_) => true,
            Err(refusal) => refusal.is_mistake(),
        }
    }
}
