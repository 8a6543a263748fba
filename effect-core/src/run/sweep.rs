//! Running `update`, `late_update` or `draw` down a column, in a loop compiled for its class.

use super::cx::Cx;
use super::invoke::invoke;
use super::operation::settled;
use crate::model::class::{Class, is_unit};
use crate::model::cold;
use crate::store::Slot;
use crate::store::column::{Row, RowState};
use crate::table::calls::{FrameKind, URGENT};
use crate::table::class::Call;
use crate::table::draw::{DrawCx, DrawPass};
use crate::table::effects::Effects;
use crate::table::relay::Relay;
use crate::table::world::EffectWorld;
use smallvec::SmallVec;
use std::ops::Range;

/// How many rows are copied out at once. Reaching a column's typed values costs a dynamic check
/// that the compiler cannot lift out of the loop, and in an ECS reaching the table costs more.
const BATCH: usize = 64;

#[inline(always)]
pub(super) fn sweep<W: EffectWorld, C: Class, const WRITES: bool>(
    world: &mut W,
    column: u32,
    method: &impl Fn(&mut C, &mut Cx<W>),
) {
    if const { is_unit::<C>() } {
        sweep_copying::<W, C, WRITES, 1>(world, column, method);
    } else if const { !WRITES && !std::mem::needs_drop::<C>() && size_of::<C>() <= 64 } {
        sweep_copying::<W, C, WRITES, BATCH>(world, column, method);
    } else {
        sweep_copying::<W, C, WRITES, 0>(world, column, method);
    }
}

/// `COPIES` is how many values a batch holds: one that serves every row, one for each row, or none
/// for a class that must run row by row.
#[inline(always)]
fn sweep_copying<W: EffectWorld, C: Class, const WRITES: bool, const COPIES: usize>(
    world: &mut W,
    column: u32,
    method: &impl Fn(&mut C, &mut Cx<W>),
) {
    let mut table = world.effects_mut();
    let rows = &table.store.columns[column];
    let (mut at, end, mut reach) = (rows.first, rows.ready, BATCH);
    let relay = (COPIES > 0 && W::EFFECTS_ARE_LOOKED_UP).then(|| table.calls.open_relay());
    while at < end {
        if const { COPIES > 0 } {
            let (first, dt, own) = (at, table.dt, &table.store.columns[column]);
            let stop = if COPIES == 1 && relay.is_none() { end } else { end.min(at + reach) };
            let mut copies = [const { None }; COPIES];
            let values = &own.typed::<C>()[if COPIES == 1 { 0..1 } else { first..stop }];
            copies[..values.len()].clone_from_slice(values);
            let fields = |row: usize| copies[row % COPIES].clone();
            table.calls.push_sweep();
            at += match &relay {
                Some(relay) => {
                    let mut rows = SmallVec::<[_; BATCH]>::new();
                    rows.extend_from_slice(&own.rows[first..stop]);
                    let copied = Copied { relay, rows: &rows };
                    run_batch(world, copied, 0..rows.len(), dt, fields, method)
                }
                None => run_in_place(world, column, first..stop, dt, fields, method),
            };
            table = world.effects_mut();
            table.calls.pop();
            table = settled!(world, table);
            // A class that keeps touching the table would waste most of each copy.
            reach = (2 * (at - first)).clamp(1, BATCH);
            if at == stop {
                continue;
            }
        }
        if let Some((call, fields)) = table.begin_row(column, at, WRITES) {
            // The column is pinned, so the row stays where it is.
            let place = |_: &_| (column, at);
            table = settled!(world, invoke::<W, C, WRITES>(world, call, fields, place, method));
        }
        at += 1;
    }
}

/// In a function of its own the compiler knows that nothing else can reach the world, and so lifts
/// the table's fields out of the loop.
#[inline]
fn run_in_place<W: EffectWorld, C>(
    world: &mut W,
    column: u32,
    range: Range<usize>,
    dt: f32,
    fields: impl Fn(usize) -> Option<C>,
    method: &impl Fn(&mut C, &mut Cx<W>),
) -> usize {
    run_batch(world, InPlace { column }, range, dt, fields, method)
}

/// Runs rows in one frame, until one is special or a callback touches the table and so may have
/// changed what was copied. Returns how many rows it has dealt with.
#[inline(always)]
fn run_batch<W: EffectWorld, C>(
    world: &mut W,
    rows: impl Rows<W>,
    Range { start, end }: Range<usize>,
    dt: f32,
    fields: impl Fn(usize) -> Option<C>,
    method: &impl Fn(&mut C, &mut Cx<W>),
) -> usize {
    let mut at = start;
    while at < end {
        let Row { entity, slot, state } = rows.row(world, at);
        if state != RowState::Plain {
            cold();
            if state == RowState::Special {
                break;
            }
            at += 1;
            continue;
        }
        at += 1;
        if let Some(mut fields) = fields(at - 1 - start) {
            rows.set_running(world, slot);
            method(&mut fields, &mut Cx::inside(world, entity, slot, dt));
            world.flush_effect_commands();
            if rows.is_disturbed(world) {
                cold();
                break;
            }
        }
    }
    at - start
}

/// How a batch gets its rows, says whose callback it runs, and learns if that touched the table.
trait Rows<W: EffectWorld> {
    fn row(&self, world: &W, at: usize) -> Row<W::Entity>;
    fn set_running(&self, world: &mut W, slot: Slot);
    fn is_disturbed(&self, world: &W) -> bool;
}

/// Through the table.
struct InPlace {
    column: u32,
}

impl<W: EffectWorld> Rows<W> for InPlace {
    #[inline(always)]
    fn row(&self, world: &W, at: usize) -> Row<W::Entity> {
        world.effects().store.columns[self.column].rows[at]
    }

    #[inline(always)]
    fn set_running(&self, world: &mut W, slot: Slot) {
        world.effects_mut().calls.frames[0].slot = slot;
    }

    #[inline(always)]
    fn is_disturbed(&self, world: &W) -> bool {
        world.effects().calls.attention >= URGENT
    }
}

/// Without the table, where reaching it is a look-up.
struct Copied<'a, E> {
    relay: &'a Relay,
    rows: &'a [Row<E>],
}

impl<W: EffectWorld> Rows<W> for Copied<'_, W::Entity> {
    #[inline(always)]
    fn row(&self, _: &W, at: usize) -> Row<W::Entity> {
        self.rows[at]
    }

    #[inline(always)]
    fn set_running(&self, _: &mut W, slot: Slot) {
        self.relay.set_running(slot);
    }

    #[inline(always)]
    fn is_disturbed(&self, _: &W) -> bool {
        self.relay.is_disturbed()
    }
}

impl<W: EffectWorld> Effects<W> {
    /// Pushes a frame for a row of any kind and copies its fields, unless it sits the tick out.
    #[inline(always)]
    fn begin_row<C: Class>(
        &mut self,
        column: u32,
        at: usize,
        writes: bool,
    ) -> Option<(Call<W>, C)> {
        let own = &self.store.columns[column];
        let Row { entity, slot, state } = own.rows[at];
        let dt = match state {
            RowState::Plain => self.dt,
            RowState::Special => self.store.share_of_tick(slot)? * self.dt,
            RowState::Leaving | RowState::Dead => return None,
        };
        let fields = own.value::<C>(at).clone();
        self.calls.push(slot, FrameKind::Other, writes);
        Some((Call { entity, slot, dt }, fields))
    }
}

pub(super) fn draw<W: EffectWorld, C: Class>(
    pass: &mut DrawPass<W>,
    column: u32,
    method: &impl Fn(&C, &mut DrawCx<W>),
) {
    let (world, alpha) = (pass.world, pass.alpha);
    let column = &world.effects().store.columns[column];
    for (at, &Row { entity, slot, state }) in column.rows.iter().enumerate().skip(column.first) {
        if matches!(state, RowState::Plain | RowState::Special) {
            let canvas = &mut *pass.canvas;
            method(column.value(at), &mut DrawCx { world, entity, canvas, alpha, slot });
        }
    }
}
