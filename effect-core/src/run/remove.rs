//! Ending instances.

use super::hooks;
use super::invoke::framed;
use super::operation::{operation, settle};
use crate::model::id::{EffectId, Key};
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
    let table = world.effects_mut();
    // One call may end any number, and upkeep must follow them all.
    table.calls.attention += 1;
    if let Some(closing) = table.unlist(slot, why) {
        closing.finish(world);
    }
}

/// What is left to do for an unlisted instance, if that needs the world.
pub(super) struct Closing<E> {
    /// The holder, if the engine wants to hear of this.
    news: Option<E>,
    /// `None` once the instance has been freed, because it has nothing to run.
    rest: Option<(Slot, End)>,
}

impl<W: EffectWorld> Effects<W> {
    /// The table's part of [`end`].
    #[inline(always)]
    pub(super) fn unlist(&mut self, slot: Slot, why: End) -> Option<Closing<W::Entity>> {
        let holder = self.store.record(slot).entity;
        self.store.unlist(slot);
        self.note_end(slot, why);
        let waits = self.must_wait(slot);
        if waits {
            self.wait(slot, Task::End(why));
        }
        if self.store.record(slot).is(LINKED) {
            self.cut_links(slot);
        }
        if waits { None } else { self.close(holder, slot, why) }
    }

    /// Frees an unlisted instance, unless callbacks must run first.
    #[inline(always)]
    pub(super) fn close(
        &mut self,
        holder: W::Entity,
        slot: Slot,
        why: End,
    ) -> Option<Closing<W::Entity>> {
        let news = self.news_of_end(slot, holder);
        if self.store.profile(slot).has_end || self.watched {
            return Some(Closing { news, rest: Some((slot, why)) });
        }
        self.store.release(slot);
        news.map(|_| Closing { news, rest: None })
    }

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

impl<E: Key> Closing<E> {
    /// Runs the `end` of the instance, and frees it.
    #[inline(always)]
    pub(super) fn finish<W: EffectWorld<Entity = E>>(self, world: &mut W) {
        self.news.into_iter().for_each(|holder| world.on_effects_changed(holder));
        let Some((slot, why)) = self.rest else { return };
        let mut table = world.effects_mut();
        if let Some(end) = &table.class(slot).end {
            let kind = FrameKind::End { interrupted: why.is_interrupted() };
            let call = table.call(slot, kind, end.writes);
            table = (end.run)(world, call, why);
        }
        if table.watched {
            let stacks = table.store.stacks(slot);
            framed(world, slot, FrameKind::End { interrupted: false }, |world| {
                hooks::stacks_changed(world, slot, stacks, 0, Some(why));
            });
            table = world.effects_mut();
        }
        table.store.release(slot);
    }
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
