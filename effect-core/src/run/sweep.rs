//! Running `update`, `late_update` or `draw` down a column, in a loop compiled for its class.

use super::cx::Cx;
use super::invoke::{Sample, framed, invoke};
use super::operation::settle;
use crate::model::class::{Class, is_unit};
use crate::store::column::{Row, RowState};
use crate::table::calls::{FrameKind, URGENT};
use crate::table::draw::{DrawCx, DrawPass};
use crate::table::world::EffectWorld;
use std::ops::Range;

/// How many rows' fields are copied out at once. Reaching a column's typed values costs a dynamic
/// check that the compiler cannot lift out of the loop.
const BATCH: usize = 64;

#[inline(always)]
pub(super) fn sweep<W: EffectWorld, C: Class, const WRITES: bool>(
    world: &mut W,
    column: u32,
    method: &impl Fn(&mut C, &mut Cx<W>),
) {
    let rows = &world.effects().store.columns[column];
    let (mut at, end, mut reach) = (rows.first, rows.ready, BATCH);
    while at < end {
        let rows = &world.effects().store.columns[column];
        if is_unit::<C>() {
            let fields = rows.value::<C>(0).clone();
            at = run_plain_rows(world, column, at..end, method, |_| Some(fields.clone()));
        } else if !WRITES && !std::mem::needs_drop::<C>() && size_of::<C>() <= 64 {
            let (first, stop) = (at, end.min(at + reach));
            at = run_batch(world, column, first..stop, method);
            // A class that keeps touching the table would waste most of each copy.
            reach = (2 * (at - first)).clamp(1, BATCH);
            if at == stop {
                continue;
            }
        }
        if at < end {
            run_any_row::<W, C, WRITES>(world, column, at, method);
            at += 1;
        }
    }
}

/// A function of its own, so that a class with large fields never has room for a batch on its stack.
#[inline]
fn run_batch<W: EffectWorld, C: Class>(
    world: &mut W,
    column: u32,
    rows: Range<usize>,
    method: &impl Fn(&mut C, &mut Cx<W>),
) -> usize {
    let (mut batch, first) = ([const { None }; BATCH], rows.start);
    let values = world.effects().store.columns[column].typed::<C>();
    batch[..rows.len()].clone_from_slice(&values[rows.clone()]);
    run_plain_rows(world, column, rows, method, |at| batch[(at - first) % BATCH].clone())
}

/// Runs rows until one is special, or a callback touches the table and so may have changed the
/// fields that were copied. Returns the first row that has not run.
#[inline(always)]
fn run_plain_rows<W: EffectWorld, C: Class>(
    world: &mut W,
    column: u32,
    rows: Range<usize>,
    method: &impl Fn(&mut C, &mut Cx<W>),
    fields: impl Fn(usize) -> Option<C>,
) -> usize {
    let (mut at, dt) = (rows.start, world.effects().dt);
    framed(world, 0, FrameKind::Other, false, |world| {
        // Fetched once for each row, since in an ECS it is a look-up.
        let mut table = world.effects_mut();
        while at < rows.end {
            let Row { entity, slot, state } = table.store.columns[column].rows[at];
            if state != RowState::Plain {
                if passes_over(state) {
                    at += 1;
                    continue;
                }
                break;
            }
            at += 1;
            if let Some(mut fields) = fields(at - 1) {
                table.calls.frames[0].slot = slot;
                method(&mut fields, &mut Cx::inside(world, entity, slot, dt));
                table = world.effects_mut();
                if table.calls.attention >= URGENT {
                    break;
                }
            }
        }
    });
    settle(world);
    at
}

#[cold]
fn passes_over(state: RowState) -> bool {
    state != RowState::Special
}

#[inline(always)]
fn run_any_row<W: EffectWorld, C: Class, const WRITES: bool>(
    world: &mut W,
    column: u32,
    at: usize,
    method: &impl Fn(&mut C, &mut Cx<W>),
) {
    let table = world.effects();
    let Row { slot, state, .. } = table.store.columns[column].rows[at];
    let dt = match state {
        RowState::Plain => Some(table.dt),
        RowState::Special => table.store.share_of_tick(slot).map(|share| share * table.dt),
        RowState::Leaving | RowState::Dead => None,
    };
    if dt.is_some() {
        framed(world, slot, FrameKind::Other, WRITES, |world| {
            invoke::<W, C, WRITES>(world, slot, dt, &Sample::new(), method);
        });
        settle(world);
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
