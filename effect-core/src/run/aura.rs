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
use crate::table::calls::Task;
use crate::table::effects::Effects;
use crate::table::world::EffectWorld;
use smallvec::SmallVec;
use std::any::Any;

pub(crate) fn update<W: EffectWorld>(
    world: &mut W,
    aura: EffectId,
    owner: W::Entity,
    in_range: &mut dyn Iterator<Item = W::Entity>,
    request: Request<W::Entity>,
    fields: &dyn Any,
) {
    let table = world.effects_mut();
    let Some(slot) = table.store.listed(aura) else { return };
    let (new, verdict) = table.prepare(owner, request);
    let new = Application { parent: Some(aura), aura: true, ..new };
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
    let mut changed = SmallVec::<[(EffectId, bool); 32]>::new();
    for (child, link) in table.store.links.children(aura).filter(|(_, link)| link.aura) {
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
            let table = world.effects_mut();
            if table.instance(aura).is_some_and(|it| !it.is_suppressed()) && table.has_room_for(new)
            {
                apply(world, new, Ok(()), &mut Payload::Copy(fields));
            }
        }
        world.effects_mut().calls.entering = entering;
    });
}

/// Everyone leaves a suppressed aura. It cannot see to that itself, since its callbacks rest.
pub(super) fn rest<W: EffectWorld>(world: &mut W, slot: Slot) {
    let store = &world.effects().store;
    let (aura, owner) = (store.record(slot).id(), store.record(slot).entity);
    let children: SmallVec<[_; 32]> = world.effects().stranded(slot).collect();
    for child in children {
        let store = &world.effects().store;
        if let (Some(child), Some(link)) = (store.listed(child), store.links.get(aura, child)) {
            leave(world, aura, owner, child, link);
        }
    }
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
    /// Brings a holder up to date after the instance was listed or gained a tag.
    #[inline]
    pub(super) fn meet_neighbours(&mut self, slot: Slot) {
        if self.store.meet_neighbours(slot) {
            self.rest_auras(slot);
        }
    }

    fn rest_auras(&mut self, slot: Slot) {
        let (store, entity) = (&self.store, self.store.record(slot).entity);
        let tags = store.profile(slot).spec.suppress.iter();
        let touched = tags.flat_map(|tag| store.carrying(entity, tag.mark())).chain([slot]);
        let mut auras: SmallVec<[Slot; 4]> =
            touched.filter(|&it| self.stranded(it).next().is_some()).collect();
        auras.sort_unstable_by_key(|&it| store.record(it).id());
        auras.dedup();
        auras.into_iter().for_each(|aura| self.wait(aura, Task::Rest));
    }

    /// The children that an aura still reaches though it is suppressed.
    fn stranded(&self, slot: Slot) -> impl Iterator<Item = EffectId> {
        let aura = self.store.profile(slot).is_resting().then(|| self.store.record(slot).id());
        let children = aura.into_iter().flat_map(|aura| self.store.links.children(aura));
        children.filter(|(_, link)| link.aura && !link.lingering).map(|(child, _)| child)
    }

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
