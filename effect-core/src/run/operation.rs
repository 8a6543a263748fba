//! The bracket around everything that can run a callback: it runs what had to wait, and puts the
//! table right after a panic.

use super::{attach, aura, hooks, merge, remove, tick};
use crate::model::mark::spread;
use crate::model::outcome::End;
use crate::store::Slot;
use crate::store::column::Payload;
use crate::store::record::STARTED;
use crate::table::calls::{FrameKind, Task, URGENT};
use crate::table::effects::Effects;
use crate::table::world::EffectWorld;

/// Runs whatever is ready, for a caller that has the table at hand and gets it back. Fetching it
/// again would be a look-up in an ECS.
macro_rules! settled {
    ($world:ident, $table:expr) => {
        match $table {
            table if table.calls.attention < $crate::table::calls::URGENT => table,
            _ => {
                $crate::run::operation::see_to_everything($world);
                $world.effects_mut()
            }
        }
    };
}

pub(super) use settled;

/// Runs `body`, and then whatever is ready. Until `body` returns, no entity is freed and no slot
/// renumbered.
#[inline(always)]
pub(crate) fn operation<W: EffectWorld, R>(world: &mut W, body: impl FnOnce(&mut W) -> R) -> R {
    let (result, table) = holding(world, body);
    table.calls.count_operation();
    settled!(world, table);
    result
}

/// Runs whatever is ready.
#[inline(always)]
pub(super) fn settle<W: EffectWorld>(world: &mut W) {
    if world.effects().calls.attention >= URGENT {
        see_to_everything(world);
    }
}

#[inline(always)]
fn holding<W: EffectWorld, R>(
    world: &mut W,
    body: impl FnOnce(&mut W) -> R,
) -> (R, &mut Effects<W>) {
    let calls = &mut world.effects_mut().calls;
    let before = (calls.depth, calls.holds, calls.draining);
    calls.holds += 1;
    let result = on_panic(world, body, move |table| {
        table.unwind_to(before.0);
        (table.calls.holds, table.calls.draining) = (before.1, before.2);
    });
    let table = world.effects_mut();
    table.calls.holds = before.1;
    (result, table)
}

/// Runs `body`, and `repair` only if it panics.
#[inline(always)]
pub(super) fn on_panic<W: EffectWorld, R>(
    world: &mut W,
    body: impl FnOnce(&mut W) -> R,
    repair: impl FnMut(&mut Effects<W>),
) -> R {
    struct Guard<'a, W: EffectWorld, F: FnMut(&mut Effects<W>)>(&'a mut W, F);

    impl<W: EffectWorld, F: FnMut(&mut Effects<W>)> Drop for Guard<'_, W, F> {
        #[cold]
        fn drop(&mut self) {
            (self.1)(self.0.effects_mut());
        }
    }

    let guard = Guard(world, repair);
    let result = body(guard.0);
    std::mem::forget(guard);
    result
}

#[inline(never)]
pub(super) fn see_to_everything<W: EffectWorld>(world: &mut W) {
    loop {
        let table = world.effects_mut();
        let calls = &mut table.calls;
        calls.alert();
        if calls.draining {
            return;
        }
        if let Some(job) = calls.next_job() {
            holding(world, |world| {
                world.effects_mut().calls.draining = true;
                run_job(world, job.slot, job.task);
                world.effects_mut().calls.draining = false;
            });
        } else if calls.depth > 0 || calls.holds > 0 {
            return;
        } else if let Some(&(entity, _)) = calls.despawns.front() {
            holding(world, |world| free(world, entity));
        } else {
            (calls.work, calls.attention, calls.freeing) = (0, 0, false);
            calls.applying.clear();
            return wind_up(world);
        }
    }
}

/// Does what waits for the outermost call to end. Inside a tick, it asks to be called again.
pub(super) fn wind_up<W: EffectWorld>(world: &mut W) {
    let mut table = world.effects_mut();
    if !table.calls.news.is_empty() && !table.calls.is_busy() {
        let mut news = std::mem::take(&mut table.calls.news);
        news.drain(..).for_each(|entity| world.on_effects_changed(entity));
        table = world.effects_mut();
        table.calls.news = news;
    }
    table.tidy();
}

fn run_job<W: EffectWorld>(world: &mut W, slot: Slot, task: Task) {
    match task {
        Task::Start => _ = attach::start(world, slot),
        Task::Periodic => tick::run_periodic(world, slot),
        Task::Reapply(incoming) => merge::reapply(world, slot, &mut Payload::Copy(&*incoming)),
        Task::Counted { from, to } => hooks::stacks_changed(world, slot, from, to, None),
        Task::Rest => aura::rest(world, slot),
        Task::End(why) => {
            let table = world.effects_mut();
            if let Some(closing) = table.close(table.store.record(slot).entity, slot, why) {
                closing.finish(world);
            }
        }
    }
}

/// Finishes the first despawn that waits.
fn free<W: EffectWorld>(world: &mut W, entity: W::Entity) {
    let table = world.effects_mut();
    // Only a panic in an `end` can have left any.
    if table.store.on(entity).next().is_some() {
        return remove::end_all(world, entity, End::Despawned);
    }
    table.calls.freeing = true;
    table.calls.dying.remove(&entity);
    table.store.sources.forget(entity);
    if let Some((_, free)) = table.calls.despawns.pop_front() {
        free(world);
        world.flush_effect_commands();
    }
}

impl<W: EffectWorld> Effects<W> {
    /// Whether an `end`, `periodic` or `reapply` of the instance cannot run now.
    #[inline(always)]
    pub(super) fn must_wait(&self, slot: Slot) -> bool {
        !self.calls.is_calm() && self.is_occupied(slot)
    }

    fn is_occupied(&self, slot: Slot) -> bool {
        let calls = &self.calls;
        calls.is_running(slot)
            || calls.limit().is_some()
            || calls.has_job(spread(&self.store.record(slot).entity), slot)
    }

    pub(super) fn wait(&mut self, slot: Slot, task: Task) {
        self.calls.wait(spread(&self.store.record(slot).entity), slot, task);
    }

    /// Drops the frames of callbacks that panicked, and does what would have followed them.
    #[cold]
    pub(super) fn unwind_to(&mut self, depth: usize) {
        self.calls.alert();
        while self.calls.depth > depth {
            self.calls.pop();
            let frame = self.calls.frames[self.calls.depth];
            match frame.kind {
                FrameKind::End { .. } => self.store.release(frame.slot),
                FrameKind::Start => self.store.record_mut(frame.slot).set(STARTED),
                FrameKind::Opening if !self.store.record(frame.slot).is(STARTED) => {
                    let entity = self.store.record(frame.slot).entity;
                    self.calls.wait_to_start(spread(&entity), frame.slot);
                }
                _ => {}
            }
        }
    }
}
