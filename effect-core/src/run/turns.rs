//! Turn edges.

use super::operation::operation;
use super::{merge, remove, tick};
use crate::model::id::EffectId;
use crate::model::mark::Mark;
use crate::model::outcome::End;
use crate::model::span::TurnClock;
use crate::store::Slot;
use crate::table::effects::Effects;
use crate::table::world::EffectWorld;
use smallvec::SmallVec;

/// The start or the end of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum TurnEdge {
    /// Ages the spans made with `turns(n).at_start()`.
    Start,
    /// Ages the other spans in turns.
    End,
}

/// What is left of a turn edge that is being run a step at a time.
///
/// It is plain data, so a game can keep it in its world, and save while a choice is open. See
/// [`begin_effect_turn`](crate::EffectsExt::begin_effect_turn).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use = "the edge's pulses, decay and expiries run only as the cursor is stepped"]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TurnCursor {
    /// Last first.
    pub(crate) steps: SmallVec<[(Step, EffectId); 16]>,
}

impl TurnCursor {
    /// Whether no step is left.
    pub fn is_finished(&self) -> bool {
        self.steps.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(crate) enum Step {
    Pulse,
    Decay,
    Expire,
}

impl<W: EffectWorld> Effects<W> {
    /// Ages every span that counts this edge, and lists those that have run out. A span that a
    /// later step starts again is therefore not aged by this edge.
    #[track_caller]
    #[inline]
    pub(super) fn begin_turn(
        &mut self,
        entity: W::Entity,
        edge: TurnEdge,
        only: Option<Mark>,
        cursor: &mut TurnCursor,
    ) {
        self.assert_outside_callbacks("start or end a turn");
        let store = &mut self.store;
        let mut slots = SmallVec::<[Slot; 32]>::new();
        let counting = if edge == TurnEdge::Start { Mark::TURN_STARTS } else { Mark::TURN_ENDS };
        match only {
            Some(mark) => slots.extend(store.carrying(entity, mark)),
            None => store.find(entity, counting).for_each(|slot| slots.push(slot)),
        }
        store.sources.followers_of(entity).for_each(|slot| slots.push(slot));
        for &slot in slots.iter().rev() {
            let (record, profile) = (store.record(slot), store.profile(slot));
            if only.is_some_and(|mark| !profile.carries(mark)) || store.is_paused(record) {
                continue;
            }
            let (id, holder) = (record.id(), record.entity);
            let source = store.source(record).unwrap_or(holder);
            let counts = |clock: TurnClock| {
                clock.at_start == (edge == TurnEdge::Start)
                    && entity == if clock.of_source { source } else { holder }
            };
            let [expire, decay, pulse] = profile.clocks.map(|clock| clock.is_some_and(counts));
            if !(expire | decay | pulse) {
                continue;
            }
            let turns = &mut store.extra_mut(slot).turns;
            for (step, counts, left) in [
                (Step::Expire, expire, &mut turns.left),
                (Step::Decay, decay, &mut turns.decay),
                (Step::Pulse, pulse, &mut turns.pulse),
            ] {
                if counts {
                    *left = left.saturating_sub(1);
                    if *left == 0 {
                        cursor.steps.push((step, id));
                    }
                }
            }
        }
        if cursor.steps.len() > 1 {
            cursor.steps.sort_unstable_by(|a, b| b.cmp(a));
        }
    }

    /// Whether a step is still due. If it repeats, this starts its next span.
    fn take_step(&mut self, step: Step, slot: Slot) -> bool {
        let profile = self.store.profile(slot);
        let (measured, [expires, ..]) = (profile.measured, profile.clocks);
        let turns = &mut self.store.extra_mut(slot).turns;
        let (left, next) = match step {
            Step::Pulse => (&mut turns.pulse, measured.period.turns()),
            Step::Decay => (&mut turns.decay, measured.decay.turns()),
            Step::Expire => return expires.is_some() && turns.left == 0,
        };
        let due = *left == 0 && next != 0;
        if due {
            *left = next;
        }
        due
    }
}

#[track_caller]
#[inline]
pub(super) fn step<W: EffectWorld>(world: &mut W, cursor: &mut TurnCursor) -> bool {
    world.flush_effect_commands();
    world.effects().assert_outside_callbacks("step a turn");
    while let Some((step, id)) = cursor.steps.pop() {
        let table = world.effects_mut();
        if let Some(slot) = table.store.listed(id).filter(|&slot| table.take_step(step, slot)) {
            operation(world, |world| match step {
                Step::Pulse => tick::pulse(world, slot),
                Step::Decay => merge::decay(world, slot),
                Step::Expire => remove::end(world, slot, End::Expired),
            });
            return true;
        }
    }
    false
}

#[track_caller]
pub(super) fn run<W: EffectWorld>(
    world: &mut W,
    entity: W::Entity,
    edge: TurnEdge,
    only: Option<Mark>,
) {
    let mut cursor = TurnCursor::default();
    world.flush_effect_commands();
    world.effects_mut().begin_turn(entity, edge, only, &mut cursor);
    while step(world, &mut cursor) {}
}
