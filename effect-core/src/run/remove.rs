//! Ending instances.

use super::hooks;
use super::invoke::framed;
use super::operation::{operation, settle};
use crate::model::id::EffectId;
use crate::model::mark::Mark;
use crate::model::outcome::End;
use crate::store::Slot;
use crate::store::record::LINKED;
use crate::table::calls::{FrameKind, Free, Task};
use crate::table::effects::Effects;
use crate::table::log::Happened;
use crate::table::world::EffectWorld;
use smallvec::SmallVec;

/// Which effects a dispel takes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum DispelOrder {
    /// The most recently attached.
    Newest,
    /// The least recently attached.
    Oldest,
}

/// Unlists a listed instance at once, and runs its `end` now or as soon as it can.
#[inline(never)]
pub(super) fn end<W: EffectWorld>(world: &mut W, slot: Slot, why: End) {
    // One call may end any number, and upkeep must follow them all.
    world.effects_mut().calls.attention += 1;
    end_inline(world, slot, why);
}

#[inline(always)]
pub(super) fn end_inline<W: EffectWorld>(world: &mut W, slot: Slot, why: End) {
    let table = world.effects_mut();
    table.store.unlist(slot);
    table.note_end(slot, why);
    let waits = table.must_wait(slot);
    if waits {
        table.wait(slot, Task::End(why));
    }
    if table.store.record(slot).is(LINKED) {
        table.cut_links(slot);
    }
    if !waits {
        let entity = table.store.record(slot).entity;
        close(world, entity, slot, why);
    }
}

impl<W: EffectWorld> Effects<W> {
    #[inline(always)]
    pub(super) fn note_end(&mut self, slot: Slot, why: End) {
        if self.is_logging() {
            self.note(slot, Happened::StacksChanged { from: self.store.stacks(slot), to: 0 });
            self.note(slot, Happened::Ended(why));
        }
    }

    #[inline(always)]
    fn capture(&self, slots: impl Iterator<Item = Slot>) -> Captured {
        slots.map(|slot| (self.store.record(slot).id(), slot)).collect()
    }
}

/// Runs the `end` of an unlisted instance, and frees it.
#[inline(always)]
pub(super) fn close<W: EffectWorld>(world: &mut W, holder: W::Entity, slot: Slot, why: End) {
    world.on_effects_changed(holder);
    // Fetched again only after a callback, since in an ECS it is a look-up.
    let mut table = world.effects_mut();
    if table.store.profile(slot).has_end
        && let Some(end) = &table.class(slot).end
    {
        let kind = FrameKind::End { interrupted: why.is_interrupted() };
        framed(world, slot, kind, end.writes, |world| (end.run)(world, slot, why));
        table = world.effects_mut();
    }
    if table.watched {
        framed(world, slot, FrameKind::End { interrupted: false }, false, |world| {
            hooks::stacks_changed(world, slot, world.effects().store.stacks(slot), 0, Some(why));
        });
        table = world.effects_mut();
    }
    table.store.release(slot);
}

/// Instances to end. They are captured first, so that an `end` that attaches cannot prolong the list.
type Captured = SmallVec<[(EffectId, Slot); 32]>;

/// Ends those that are still listed when their turn comes, and counts them.
fn end_each<W: EffectWorld>(world: &mut W, captured: &[(EffectId, Slot)], why: End) -> usize {
    operation(world, |world| {
        let mut ended = 0;
        for &(id, slot) in captured {
            if world.effects().store.still(id, slot) {
                end(world, slot, why);
                settle(world);
                ended += 1;
            }
        }
        ended
    })
}

pub(crate) fn end_all<W: EffectWorld>(world: &mut W, entity: W::Entity, why: End) {
    let table = world.effects();
    let captured = table.capture(table.store.on(entity));
    end_each(world, &captured, why);
}

pub(super) fn dispel<W: EffectWorld>(
    world: &mut W,
    entity: W::Entity,
    mark: Mark,
    most: usize,
    order: DispelOrder,
) -> usize {
    let table = world.effects();
    let captured = match order {
        DispelOrder::Oldest => table.capture(table.store.carrying(entity, mark).take(most)),
        DispelOrder::Newest => {
            table.capture(table.store.newest_carrying(entity, mark, most).into_iter())
        }
    };
    end_each(world, &captured, End::Removed)
}

pub(super) fn despawn<W: EffectWorld>(world: &mut W, entity: W::Entity, free: Free<W>) {
    let calls = &mut world.effects_mut().calls;
    if calls.dying.insert(entity, ()).is_none() {
        calls.despawns.push_back((entity, free));
        // A despawn is never refused, but a respawn in its closure is, or the two could loop.
        _ = calls.charge();
        calls.alert();
        end_all(world, entity, End::Despawned);
    }
}
