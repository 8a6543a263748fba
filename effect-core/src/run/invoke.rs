//! Calling one of the user's methods on a copy of its instance's fields.

use super::cx::Cx;
use crate::model::class::{Class, is_unit};
use crate::store::Slot;
use crate::table::calls::FrameKind;
use crate::table::effects::Effects;
use crate::table::world::EffectWorld;
use std::sync::OnceLock;

/// Runs `body` as a callback of the instance.
#[inline(always)]
pub(super) fn framed<W: EffectWorld>(
    world: &mut W,
    slot: Slot,
    kind: FrameKind,
    writes: bool,
    body: impl FnOnce(&mut W),
) {
    world.effects_mut().calls.push(slot, kind, writes);
    body(world);
    world.effects_mut().calls.pop();
}

/// The copy is what lets a method hold `self` and the whole world at once, in safe code.
#[inline(always)]
pub(super) fn invoke<W: EffectWorld, C: Class, const WRITES: bool>(
    world: &mut W,
    slot: Slot,
    dt: Option<f32>,
    sample: &Sample<C>,
    method: impl FnOnce(&mut C, &mut Cx<W>),
) {
    let table = world.effects();
    let (entity, dt) = (table.store.record(slot).entity, dt.unwrap_or(table.dt));
    let mut fields = sample.fields(table, slot).clone();
    method(&mut fields, &mut Cx::inside(world, entity, slot, dt));
    if WRITES && !is_unit::<C>() {
        let store = &mut world.effects_mut().store;
        let column = store.profile(slot).column;
        let at = store.columns[column].position(store.record(slot));
        store.columns[column].typed_mut()[at] = Some(fields);
    }
}

/// A callback's own value of a class whose values are all alike. It spares each call the search
/// for the column and the dynamic check of its type.
pub(super) struct Sample<C>(OnceLock<C>);

impl<C: Class> Sample<C> {
    pub(super) fn new() -> Self {
        Sample(OnceLock::new())
    }

    #[inline(always)]
    pub(super) fn fields<'a, W: EffectWorld>(&'a self, table: &'a Effects<W>, slot: Slot) -> &'a C {
        if is_unit::<C>() {
            self.0.get_or_init(|| stored::<W, C>(table, slot).clone())
        } else {
            stored(table, slot)
        }
    }
}

#[inline(always)]
fn stored<W: EffectWorld, C: Class>(table: &Effects<W>, slot: Slot) -> &C {
    let column = &table.store.columns[table.store.profile(slot).column];
    column.value(column.position(table.store.record(slot)))
}
