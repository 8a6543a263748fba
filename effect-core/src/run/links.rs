//! What parents and children do to each other.

use crate::model::id::EffectId;
use crate::model::outcome::End;
use crate::model::stacking::{StackRule, StackingMode};
use crate::store::Slot;
use crate::store::links::Link;
use crate::store::listing::Application;
use crate::table::calls::Task;
use crate::table::effects::Effects;
use crate::table::world::EffectWorld;
use std::collections::VecDeque;

#[derive(Clone, Copy)]
pub(super) struct Joined {
    pub(super) is_new: bool,
    /// The child was running out after leaving an aura.
    pub(super) revived: bool,
}

impl<W: EffectWorld> Effects<W> {
    /// Records that `parent` has merged an application into a child.
    pub(super) fn join(
        &mut self,
        parent: EffectId,
        slot: Slot,
        new: &Application<W::Entity>,
    ) -> Joined {
        let store = &mut self.store;
        let child = store.record(slot).id();
        // Only a child's last link lingers.
        let lingering = store.links.parents(child).next().filter(|(_, link)| link.lingering);
        lingering.map(|(left, _)| store.links.remove(left, child));
        let before = store.links.get(parent, child);
        let rule = store.profile(slot).spec.stacking;
        let stacks = rule.count(before.map_or(0, |link| link.stacks), new.stacks);
        if parent != child {
            store.link(parent, child, Link { stacks, aura: new.aura, lingering: false });
        }
        Joined { is_new: before.is_none() && parent != child, revived: lingering.is_some() }
    }

    /// Cuts the links of an instance that has been unlisted. Descendants that no other parent keeps
    /// alive are unlisted at once and their `end`s wait, so a chain of any length takes no stack.
    #[inline(never)]
    pub(super) fn cut_links(&mut self, slot: Slot) {
        let (mut next, mut later) = (Some(slot), VecDeque::new());
        while let Some(slot) = next {
            let (id, entity) = (self.store.record(slot).id(), self.store.record(slot).entity);
            while let Some((parent, _)) = { self.store.links.parents(id).next() } {
                self.store.links.remove(parent, id);
            }
            while let Some((child, _)) = { self.store.links.children(id).next() } {
                self.store.links.remove(id, child);
                let Some(slot) = self.store.listed(child) else { continue };
                if self.store.links.is_child(child) {
                    self.withdraw(slot, entity);
                } else {
                    self.store.unlist(slot);
                    self.note_end(slot, End::Removed);
                    self.wait(slot, Task::End(End::Removed));
                    if self.store.links.children(child).next().is_some() {
                        later.push_back(slot);
                    }
                }
            }
            next = later.pop_front();
        }
    }

    /// Leaves a child that has lost a parent on `entity` with only what its other parents gave.
    pub(super) fn withdraw(&mut self, slot: Slot, entity: W::Entity) {
        let store = &self.store;
        let (record, rule) = (store.record(slot), store.profile(slot).spec.stacking);
        let given = |stacks, (_, link): (_, Link)| rule.count(stacks, link.stacks);
        let (from, mut to) = (store.stacks(slot), store.links.parents(record.id()).fold(0, given));
        // Stacks that have been spent or have decayed do not come back.
        if !matches!(rule.mode, StackingMode::Merge(StackRule::Set, _)) {
            to = to.min(from);
        }
        if store.source(record) == Some(entity) && !rule.per_source {
            let parents = store.links.parents(record.id());
            let heir = parents.filter_map(|(parent, _)| store.slot_of(parent)).last();
            self.store.set_source(slot, heir.map(|heir| self.store.record(heir).entity));
        }
        if from != to {
            self.count(slot, to);
            self.wait(slot, Task::Counted { from, to });
        }
    }
}
