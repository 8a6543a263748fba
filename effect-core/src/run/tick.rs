//! The two halves of a tick.

use super::merge;
use super::operation::{on_panic, settle, settled, wind_up};
use crate::model::id::EffectId;
use crate::model::outcome::End;
use crate::store::timers::{Due, Pulse};
use crate::store::{Slot, Store};
use crate::table::calls::{FrameKind, Task, URGENT};
use crate::table::class::{Call, ClassInfo, Run, Sweep};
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
    world.flush_effect_commands();
    let table = world.effects_mut();
    table.assert_outside_callbacks("tick");
    assert!(
        !table.store.mid_tick,
        "a tick began before the last one ended; call `late_update_effects` once after each \
         `update_effects`, and do not tick inside the step of `tick_effects`"
    );
    let table = settled!(world, table);
    table.store.begin_tick();
    table.calls.ticking = true;
    half(world, |world| {
        sweep_all(world, |class| &class.update);
        with_due(world, Store::turn_pulses, run_pulses);
    });
}

#[track_caller]
pub(super) fn second_half<W: EffectWorld>(world: &mut W) {
    world.flush_effect_commands();
    let table = world.effects_mut();
    table.assert_outside_callbacks("tick");
    assert!(
        table.store.mid_tick,
        "`late_update_effects` was called with no tick to end; call `update_effects` first, \
         or use `tick_effects`, which calls both"
    );
    table.calls.ticking = true;
    half(world, |world| {
        // Inside, so that the tick still ends if what an earlier panic left waiting panics too.
        settle(world);
        sweep_all(world, |class| &class.late_update);
        with_due(world, Store::turn_deadlines, run_deadlines);
        world.effects_mut().store.mid_tick = false;
    });
}

/// Runs a half that has been marked as ticking, and takes the mark off.
#[inline(always)]
fn half<W: EffectWorld>(world: &mut W, body: impl FnOnce(&mut W)) {
    on_panic(world, body, Effects::abandon_tick);
    let table = world.effects_mut();
    table.calls.ticking = false;
    if table.calls.untidy {
        wind_up(world);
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
    let mut table = world.effects_mut();
    if table.store.columns.busy.is_empty() {
        return;
    }
    // A copy, since a callback may attach the first instance of another class.
    let mut order = std::mem::take(&mut table.calls.order);
    order.clone_from(&table.store.columns.busy);
    for &column in &order {
        if let Some(sweep) = which(table.classes[column as usize]) {
            table.store.columns.pinned = Some(column);
            sweep(world, column);
            table = world.effects_mut();
        }
    }
    (table.calls.order, table.store.columns.pinned) = (order, None);
}

#[inline(always)]
fn with_due<W: EffectWorld>(
    world: &mut W,
    turn: impl FnOnce(&mut Store<W::Entity>, &mut Vec<(EffectId, Slot)>),
    run: impl FnOnce(&mut W, &[(EffectId, Slot)]),
) {
    let table = world.effects_mut();
    turn(&mut table.store, &mut table.calls.due);
    if table.calls.due.is_empty() {
        return;
    }
    let mut due = std::mem::take(&mut table.calls.due);
    run(world, &due);
    let table = world.effects_mut();
    table.calls.attention += due.len().min(URGENT as usize) as u32;
    due.clear();
    table.calls.due = due;
    settled!(world, table);
}

#[inline(always)]
fn run_pulses<W: EffectWorld>(world: &mut W, due: &[(EffectId, Slot)]) {
    let mut table = world.effects_mut();
    for &(id, slot) in due.iter().rev() {
        loop {
            match table.store.take_pulse(id, slot) {
                Pulse::Nothing => break,
                Pulse::Once { column } => {
                    if let Some((periodic, call)) = table.begin_pulse(column, slot) {
                        table = settled!(world, periodic(world, call));
                    }
                    break;
                }
                Pulse::AndMaybeMore => pulse(world, slot),
            }
            table = settled!(world, world.effects_mut());
        }
    }
}

#[inline(always)]
fn run_deadlines<W: EffectWorld>(world: &mut W, due: &[(EffectId, Slot)]) {
    let mut table = world.effects_mut();
    for &(id, slot) in due.iter().rev() {
        loop {
            match table.store.take_deadline(id, slot) {
                Due::Nothing => break,
                Due::Expiry => {
                    if let Some(closing) = table.unlist(slot, End::Expired) {
                        closing.finish(world);
                        table = world.effects_mut();
                    }
                    table = settled!(world, table);
                    break;
                }
                Due::Decay => merge::decay(world, slot),
            }
            table = settled!(world, world.effects_mut());
        }
    }
}

/// Runs `periodic` now or as soon as it can, unless the instance is suppressed.
pub(super) fn pulse<W: EffectWorld>(world: &mut W, slot: Slot) {
    let table = world.effects_mut();
    if table.store.profile(slot).is_resting() {
        return;
    }
    match table.must_wait(slot) {
        true => table.wait(slot, Task::Periodic),
        false => run_periodic(world, slot),
    }
}

pub(super) fn run_periodic<W: EffectWorld>(world: &mut W, slot: Slot) {
    let table = world.effects_mut();
    if let Some((periodic, call)) = table.begin_pulse(table.store.profile(slot).column, slot) {
        periodic(world, call);
    }
}

impl<W: EffectWorld> Effects<W> {
    #[inline(always)]
    fn begin_pulse(&mut self, column: u32, slot: Slot) -> Option<(&'static Run<W>, Call<W>)> {
        let periodic = self.classes[column as usize].periodic.as_ref()?;
        self.note(slot, Happened::Pulsed);
        Some((&periodic.run, self.call(slot, FrameKind::Other, periodic.writes)))
    }
}
