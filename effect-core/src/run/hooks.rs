//! Raising events.

use super::events::{
    EffectEvent, Inflicted, Inflicting, Parties, Received, Receiving, StacksChanged,
};
use super::operation::{operation, settled};
use crate::model::id::EffectId;
use crate::model::kind::EffectKind;
use crate::model::mark::Mark;
use crate::model::outcome::{End, Refusal};
use crate::store::Slot;
use crate::store::listing::Application;
use crate::table::calls::FrameKind;
use crate::table::effects::Effects;
use crate::table::on::Lineup;
use crate::table::world::EffectWorld;
use std::any::Any;
use std::sync::Arc;

#[inline]
pub(super) fn raise<W: EffectWorld, E: EffectEvent>(
    world: &mut W,
    entity: W::Entity,
    event: &mut E,
) {
    let mark = Mark::of_value::<E>().hooking();
    if world.effects().store.summary(entity) & mark.bit() != 0 {
        run_listeners(world, entity, mark, event);
    }
}

#[inline(never)]
fn run_listeners<W: EffectWorld, E: EffectEvent>(
    world: &mut W,
    entity: W::Entity,
    mark: Mark,
    event: &mut E,
) {
    let mut lineup = Lineup::new();
    world.effects().line_up_hooks(entity, mark, &mut lineup);
    // The summary's false alarms depend on hashing, so they must not decide when waiting jobs run.
    if lineup.is_empty() {
        return;
    }
    operation(world, |world| {
        let mut table = world.effects_mut();
        for turn in &lineup {
            if event.is_cancelled() {
                break;
            }
            let (hook, kind) = (&turn.listener.callback, FrameKind::Hook(turn.number));
            // While the table is calm, nothing has changed since the line-up.
            if table.calls.is_calm()
                || (table.store.still(turn.id, turn.slot) && table.admits_hook(turn.slot, kind))
            {
                let call = table.call(turn.slot, kind, hook.writes);
                table = settled!(world, (hook.run)(world, call, event as &mut dyn Any));
            }
        }
    });
}

impl<W: EffectWorld> Effects<W> {
    fn admits_hook(&mut self, slot: Slot, kind: FrameKind) -> bool {
        let store = &self.store;
        let place = |slot| (store.record(slot).entity, store.profile(slot).column);
        let mut frames = self.calls.running().iter();
        if store.profile(slot).is_resting()
            || frames.any(|frame| frame.kind == kind && place(frame.slot) == place(slot))
        {
            return false;
        }
        self.calls.charge().inspect_err(|&limit| self.refuse_change(slot, limit)).is_ok()
    }

    /// Reports that something was refused to a live instance.
    pub(super) fn refuse_change(&mut self, slot: Slot, refusal: Refusal) {
        let record = self.store.record(slot);
        let source = self.store.source(record);
        self.note_refusal(record.profile, record.entity, source, Some(record.id()), refusal);
    }
}

fn with_parties<W: EffectWorld, R>(
    world: &mut W,
    parties: (W::Entity, Option<W::Entity>),
    body: impl FnOnce(&mut W, Parties) -> R,
) -> R {
    let applying = &mut world.effects_mut().calls.applying;
    let place = applying.len();
    applying.push(parties);
    let result = body(world, Parties(place));
    world.effects_mut().calls.applying.truncate(place);
    result
}

/// Raises `Inflicting` and `Receiving`, and takes over what they change.
pub(super) fn offer<W: EffectWorld>(
    world: &mut W,
    new: &mut Application<W::Entity>,
) -> Result<(), Refusal> {
    let kind = world.effects().store.profiles[new.profile].kind.clone();
    let (stacks, duration) = (new.stacks, new.duration.span());
    let event = with_parties(world, (new.entity, new.source), |world, parties| {
        let mut event = Inflicting { stacks, duration, parties, cancelled: false, kind };
        if let Some(source) = new.source {
            raise(world, source, &mut event);
        }
        let Inflicting { stacks, duration, parties, cancelled, kind } = event;
        let mut event = Receiving { stacks, duration, parties, cancelled, kind };
        raise(world, new.entity, &mut event);
        event
    });
    if event.is_cancelled() {
        return Err(Refusal::Cancelled);
    }
    new.stacks = event.stacks;
    world.effects_mut().give_duration(new, event.duration)
}

#[inline(always)]
pub(super) fn inflicted<W: EffectWorld>(world: &mut W, slot: Slot, new: &Application<W::Entity>) {
    if world.effects().watched {
        applied(world, new.source, slot, new.source, new.stacks, Inflicted::new);
    }
}

#[inline(always)]
pub(super) fn received<W: EffectWorld>(
    world: &mut W,
    slot: Slot,
    source: Option<W::Entity>,
    stacks: u32,
) {
    if world.effects().watched {
        let holder = world.effects().store.record(slot).entity;
        applied(world, Some(holder), slot, source, stacks, Received::new);
    }
}

#[inline(never)]
fn applied<W: EffectWorld, E: EffectEvent>(
    world: &mut W,
    listener: Option<W::Entity>,
    slot: Slot,
    source: Option<W::Entity>,
    stacks: u32,
    event: fn(EffectId, u32, Parties, Arc<EffectKind>) -> E,
) {
    let table = world.effects();
    if let Some(listener) = listener.filter(|&listener| table.watches(listener)) {
        let (id, kind) = (table.store.record(slot).id(), table.store.profile(slot).kind.clone());
        with_parties(world, (table.store.record(slot).entity, source), |world, parties| {
            raise(world, listener, &mut event(id, stacks, parties, kind));
        });
    }
}

#[inline(always)]
pub(super) fn stacks_changed<W: EffectWorld>(
    world: &mut W,
    slot: Slot,
    from: u32,
    to: u32,
    end: Option<End>,
) {
    let table = world.effects();
    if table.watched && table.watches(table.store.record(slot).entity) {
        let record = table.store.record(slot);
        let (id, kind) = (record.id(), table.store.profile(slot).kind.clone());
        raise(world, record.entity, &mut StacksChanged { id, from, to, end, kind });
    }
}
