//! The two halves of a tick.

use super::invoke::framed;
use super::operation::{on_panic, settle};
use super::{merge, remove};
use crate::model::id::EffectId;
use crate::model::outcome::End;
use crate::store::timers::{Due, Pulse};
use crate::store::{Slot, Store};
use crate::table::calls::{FrameKind, Task, URGENT};
use crate::table::class::{ClassInfo, Sweep};
use crate::table::effects::Effects;
use crate::table::log::Happened;
use crate::table::world::EffectWorld;

#[inline]
#[track_caller]
pub(super) fn whole<W: EffectWorld, R>(world: &mut W, step: impl FnOnce(&mut W) -> R) -> R {
    first_half(world);
    let result = on_panic(world, |world| run_step(world, step), Effects::abandon_tick);
    second_half(world);
    result
}

/// In a function of its own the compiler knows that nothing else can reach the world, and so lifts
/// the table's look-ups out of the game's loops.
#[inline(never)]
fn run_step<W, R>(world: &mut W, step: impl FnOnce(&mut W) -> R) -> R {
    step(world)
}

#[track_caller]
pub(super) fn first_half<W: EffectWorld>(world: &mut W) {
    let table = world.effects();
    table.assert_outside_callbacks("tick");
    assert!(
        !table.store.mid_tick,
        "a tick began before the last one ended; call `late_update_effects` once after each \
         `update_effects`, and do not tick inside the step of `tick_effects`"
    );
    settle(world);
    world.effects_mut().store.begin_tick();
    half(world, |world| {
        sweep_all(world, |class| &class.update);
        each_due(world, Store::turn_pulses, |world, id, slot| {
            loop {
                let table = world.effects_mut();
                match table.store.take_pulse(id, slot) {
                    Pulse::Nothing => break,
                    Pulse::Once { column } => {
                        let class = table.classes[column as usize];
                        break run_periodic(world, class, slot);
                    }
                    Pulse::AndMaybeMore => pulse(world, slot),
                }
                settle(world);
            }
            settle(world);
        });
    });
}

#[track_caller]
pub(super) fn second_half<W: EffectWorld>(world: &mut W) {
    let table = world.effects();
    table.assert_outside_callbacks("tick");
    assert!(
        table.store.mid_tick,
        "`late_update_effects` was called with no tick to end; call `update_effects` first, \
         or use `tick_effects`, which calls both"
    );
    half(world, |world| {
        // Inside, so that the tick still ends if what an earlier panic left waiting panics too.
        settle(world);
        sweep_all(world, |class| &class.late_update);
        each_due(world, Store::turn_deadlines, |world, id, slot| {
            loop {
                match world.effects_mut().store.take_deadline(id, slot) {
                    Due::Nothing => break,
                    Due::Decay => merge::decay(world, slot),
                    Due::Expiry => break remove::end_inline(world, slot, End::Expired),
                }
                settle(world);
            }
            settle(world);
        });
        world.effects_mut().store.mid_tick = false;
    });
}

#[inline(always)]
fn half<W: EffectWorld>(world: &mut W, body: impl FnOnce(&mut W)) {
    world.effects_mut().calls.ticking = true;
    on_panic(world, body, Effects::abandon_tick);
    let table = world.effects_mut();
    table.calls.ticking = false;
    if table.calls.untidy {
        table.tidy();
    }
}

impl<W: EffectWorld> Effects<W> {
    /// Ends a tick that panicked. It counts as run, and timers that it missed fire in the next.
    #[cold]
    fn abandon_tick(&mut self) {
        self.unwind_to(0);
        (self.calls.ticking, self.store.mid_tick, self.store.columns.pinned) = (false, false, None);
        self.store.keep_missed_phases();
        self.store.rewind_wheels();
    }
}

#[inline(always)]
fn sweep_all<W: EffectWorld>(
    world: &mut W,
    which: impl Fn(&'static ClassInfo<W>) -> &'static Option<Box<Sweep<W>>>,
) {
    let table = world.effects_mut();
    if table.store.columns.busy.is_empty() {
        return;
    }
    // A copy, since a callback may attach the first instance of another class.
    let mut order = std::mem::take(&mut table.calls.order);
    order.clone_from(&table.store.columns.busy);
    for &column in &order {
        let table = world.effects_mut();
        if let Some(sweep) = which(table.classes[column as usize]) {
            table.store.columns.pinned = Some(column);
            sweep(world, column);
        }
    }
    let table = world.effects_mut();
    (table.calls.order, table.store.columns.pinned) = (order, None);
}

#[inline(always)]
fn each_due<W: EffectWorld>(
    world: &mut W,
    turn: impl FnOnce(&mut Store<W::Entity>, &mut Vec<(EffectId, Slot)>),
    mut visit: impl FnMut(&mut W, EffectId, Slot),
) {
    let table = world.effects_mut();
    turn(&mut table.store, &mut table.calls.due);
    if table.calls.due.is_empty() {
        return;
    }
    let mut due = std::mem::take(&mut table.calls.due);
    due.iter().rev().for_each(|&(id, slot)| visit(world, id, slot));
    let calls = &mut world.effects_mut().calls;
    calls.attention += due.len().min(URGENT as usize) as u32;
    due.clear();
    calls.due = due;
    settle(world);
}

/// Runs `periodic` now or as soon as it can, unless the instance is suppressed.
pub(super) fn pulse<W: EffectWorld>(world: &mut W, slot: Slot) {
    let table = world.effects_mut();
    if table.store.profile(slot).is_resting() {
        return;
    }
    match table.must_wait(slot) {
        true => table.wait(slot, Task::Periodic),
        false => run_periodic(world, world.effects().class(slot), slot),
    }
}

#[inline(always)]
pub(super) fn run_periodic<W: EffectWorld>(world: &mut W, class: &ClassInfo<W>, slot: Slot) {
    if let Some(periodic) = &class.periodic {
        world.effects_mut().note(slot, Happened::Pulsed);
        framed(world, slot, FrameKind::Other, periodic.writes, |world| (periodic.run)(world, slot));
    }
}
