//! Changing a live instance's count and timer.

use super::attach::{Request, announce, attach};
use super::operation::operation;
use super::{hooks, remove};
use crate::model::mark::{Mark, spread};
use crate::model::outcome::{Attached, End, Refusal};
use crate::model::stacking::{StackingMode, TimerRule};
use crate::store::Slot;
use crate::store::column::Payload;
use crate::store::listing::Application;
use crate::table::calls::{Frame, FrameKind, Task};
use crate::table::effects::Effects;
use crate::table::log::Happened;
use crate::table::world::EffectWorld;

#[inline(always)]
pub(super) fn merge<W: EffectWorld>(
    world: &mut W,
    slot: Slot,
    new: &Application<W::Entity>,
    payload: &mut Payload,
) -> Attached {
    let table = world.effects_mut();
    let (class, store) = (table.class(slot), &mut table.store);
    let (id, from) = (store.record(slot).id(), store.stacks(slot));
    let (rule, left) = (store.profile(slot).spec.stacking, store.left(store.record(slot)));
    let joined = new.parent.map(|parent| table.join(parent, slot, new));
    let revived = joined.is_some_and(|joined| joined.revived);

    let to = rule.count(if revived { 0 } else { from }, new.stacks);
    let timer = match rule.mode {
        StackingMode::Merge(_, timer) if !revived => timer,
        _ => TimerRule::Refresh,
    };
    let new_left = timer.combine(left, new.duration).unwrap_or(left);
    let is_new_link = joined.is_some_and(|joined| joined.is_new);
    if to == from && new_left == left && class.reapply.is_none() && !is_new_link {
        return Attached::Unchanged(id);
    }

    if new_left != left {
        table.store.set_left(slot, new_left);
    }
    table.store.set_source(slot, new.source);
    table.note(slot, Happened::Merged);
    table.count(slot, to);
    let waits = class.reapply.is_some() && table.must_wait(slot);
    if waits {
        table.wait(slot, Task::Reapply((class.boxed)(payload)));
    }
    let told = if from != to && table.puts_off_count(slot, from, to) { to } else { from };
    let (reapplies, watched) = (class.reapply.is_some() && !waits, table.watched);
    if let Some(source) = table.store.new_source(slot) {
        world.on_effects_changed(source);
    }
    if reapplies || watched {
        announce(world, slot, new, (told, to), |world| {
            if reapplies {
                reapply(world, slot, payload);
            }
        });
    }
    Attached::Merged(id)
}

#[inline]
pub(super) fn reapply<W: EffectWorld>(world: &mut W, slot: Slot, incoming: &mut Payload) {
    let table = world.effects_mut();
    if let Some(reapply) = &table.class(slot).reapply {
        let call = table.call(slot, FrameKind::Other, reapply.writes);
        (reapply.run)(world, call, incoming);
    }
}

impl<W: EffectWorld> Effects<W> {
    /// Sets a count that is not zero, and logs it.
    #[inline(always)]
    pub(super) fn count(&mut self, slot: Slot, to: u32) {
        let from = self.store.stacks(slot);
        if from != to {
            self.store.extra_mut(slot).stacks = to;
            self.note(slot, Happened::StacksChanged { from, to });
        }
    }

    /// Makes a `StacksChanged` wait if an earlier one of the instance has yet to be raised, as when
    /// `start` sets the count. Otherwise the last that a hook heard would be out of date.
    #[inline(always)]
    fn puts_off_count(&mut self, slot: Slot, from: u32, to: u32) -> bool {
        let waits = !self.calls.is_calm() && self.owes_count(slot);
        if waits {
            self.wait(slot, Task::Counted { from, to });
        }
        waits
    }

    fn owes_count(&self, slot: Slot) -> bool {
        let (calls, entity) = (&self.calls, self.store.record(slot).entity);
        let opens = |it: &Frame| matches!(it.kind, FrameKind::Opening | FrameKind::Start);
        // Not behind jobs while they run, or a hook that sets the count could keep them coming.
        let is_behind = calls.running().iter().any(|it| it.slot == slot && opens(it))
            || (!calls.draining && calls.has_job(spread(&entity), slot));
        is_behind && self.store.any(entity, Mark::WATCHES)
    }
}

/// Sets the count of a listed instance exactly. At zero it ends, with `at_zero`.
pub(super) fn set_stacks<W: EffectWorld>(world: &mut W, slot: Slot, to: u32, at_zero: End) {
    let from = world.effects().store.stacks(slot);
    if to == 0 {
        remove::end(world, slot, at_zero);
    } else if to != from {
        let table = world.effects_mut();
        table.count(slot, to);
        if !table.puts_off_count(slot, from, to) {
            hooks::stacks_changed(world, slot, from, to, None);
        }
    }
}

pub(super) fn decay<W: EffectWorld>(world: &mut W, slot: Slot) {
    set_stacks(world, slot, world.effects().store.stacks(slot) - 1, End::Expired);
}

/// Sets the count of the oldest match, or applies the effect if there is none.
pub(crate) fn set_or_attach<W: EffectWorld>(
    world: &mut W,
    entity: W::Entity,
    request: Request<W::Entity>,
    payload: &mut Payload,
) -> Attached {
    let table = world.effects_mut();
    let (new, _) = table.prepare(entity, request);
    let (store, family) = (&table.store, table.store.profiles[new.profile].family);
    let live = store.matches(entity, family, None).next().and_then(|oldest| {
        let per_source = store.profile(oldest).spec.stacking.per_source;
        store.matches(entity, family, per_source.then_some(new.source)).next()
    });
    match live.map(|slot| (slot, store.record(slot).id())) {
        // Setting none to none is no mistake, so it is not reported as one.
        None if new.stacks == 0 => Attached::Refused(Refusal::Gone),
        None => attach(world, entity, request, payload),
        Some((slot, id)) if store.stacks(slot) == new.stacks => Attached::Unchanged(id),
        Some((slot, id)) => {
            operation(world, |world| set_stacks(world, slot, new.stacks, End::Removed));
            Attached::Merged(id)
        }
    }
}
