//! Calling one of the user's methods on a copy of its instance's fields.

use super::cx::Cx;
use crate::model::class::{Class, is_unit};
use crate::store::Slot;
use crate::table::calls::FrameKind;
use crate::table::class::Call;
use crate::table::effects::Effects;
use crate::table::world::EffectWorld;
use std::sync::OnceLock;

/// Runs `body` as if it were a callback of the instance.
#[inline(always)]
pub(super) fn framed<W: EffectWorld>(
    world: &mut W,
    slot: Slot,
    kind: FrameKind,
    body: impl FnOnce(&mut W),
) {
    world.effects_mut().calls.push(slot, kind, false);
    body(world);
    world.effects_mut().calls.pop();
}

impl<W: EffectWorld> Effects<W> {
    /// Pushes the frame of a callback, which [`invoke`] pops.
    #[inline(always)]
    pub(super) fn call(&mut self, slot: Slot, kind: FrameKind, writes: bool) -> Call<W> {
        self.calls.push(slot, kind, writes);
        Call { entity: self.store.record(slot).entity, slot, dt: self.dt }
    }
}

/// `fields` is a copy, which lets a method hold `self` and the whole world at once, in safe code.
/// `place` gives the column and position that it is written back to.
#[inline(always)]
pub(super) fn invoke<W: EffectWorld, C: Class, const WRITES: bool>(
    world: &mut W,
    Call { entity, slot, dt }: Call<W>,
    mut fields: C,
    place: impl FnOnce(&Effects<W>) -> (u32, usize),
    method: impl FnOnce(&mut C, &mut Cx<W>),
) -> &mut Effects<W> {
    method(&mut fields, &mut Cx::inside(world, entity, slot, dt));
    world.flush_effect_commands();
    let table = world.effects_mut();
    // A table with no frame is a replacement, which `pop` reports.
    if WRITES && !is_unit::<C>() && table.calls.depth > 0 {
        let (column, at) = place(table);
        table.store.columns[column].typed_mut()[at] = Some(fields);
    } else {
        drop(fields);
    }
    table.calls.pop();
    table
}

/// A callback's own value of a class whose values are all alike. It spares each call the search
/// for the column and the dynamic check of its type.
pub(super) struct Sample<C>(OnceLock<C>);

impl<C: Class> Sample<C> {
    pub(super) fn new() -> Self {
        Sample(OnceLock::new())
    }

    /// The instance's fields. It asks for the table only if it has to.
    #[inline(always)]
    pub(super) fn fields<'a, W: EffectWorld>(
        &'a self,
        table: impl FnOnce() -> &'a Effects<W>,
        slot: Slot,
    ) -> &'a C {
        if is_unit::<C>() {
            self.0.get_or_init(|| stored::<W, C>(table(), slot).clone())
        } else {
            stored(table(), slot)
        }
    }

    /// Calls `method` on a copy of the instance's fields.
    #[inline(always)]
    pub(super) fn invoke<'w, W: EffectWorld, const WRITES: bool>(
        &self,
        world: &'w mut W,
        call: Call<W>,
        method: impl FnOnce(&mut C, &mut Cx<W>),
    ) -> &'w mut Effects<W> {
        let slot = call.slot;
        let fields = self.fields(|| world.effects(), slot).clone();
        invoke::<W, C, WRITES>(world, call, fields, |table| place(table, slot), method)
    }
}

#[inline(always)]
fn stored<W: EffectWorld, C: Class>(table: &Effects<W>, slot: Slot) -> &C {
    let (column, at) = place(table, slot);
    table.store.columns[column].value(at)
}

#[inline(always)]
fn place<W: EffectWorld>(table: &Effects<W>, slot: Slot) -> (u32, usize) {
    let column = table.store.profile(slot).column;
    (column, table.store.columns[column].position(table.store.record(slot)))
}
