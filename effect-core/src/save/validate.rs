//! What the store takes for granted, checked before a save is trusted.

use super::format::{SavedState, Table, Timers};
use crate::model::class::Shape;
use crate::model::id::Key;
use crate::model::mark::Mark;
use crate::model::outcome::{MAX_TIME_SCALE, Refusal};
use crate::model::span::{FINE, Length, MAX_TICKS};
use crate::model::spec::Spec;
use crate::model::timing::END_OF_TIME;
use crate::store::Store;
use crate::store::profiles::Profile;

type Checked = Result<(), String>;

/// Half of a table's ids, which leaves a loaded game the other half.
const MAX_NEXT_ID: u64 = 1 << 47;
const MAX_TICK: u64 = 1 << 62;

/// How many ticks a timer may be overdue. A tick that panicked leaves some so; much more would
/// make the next tick catch up on that many pulses.
const MAX_OVERDUE: u64 = 1000;

/// Each of an entity's instances is scaled by each of these, so their number multiplies the work.
const MAX_SCALES: usize = 256;

fn require(holds: bool, cause: &str) -> Checked {
    if holds { Ok(()) } else { Err(cause.into()) }
}

pub(super) fn clock<I>(table: &Table<I>) -> Checked {
    require(table.hz > 0, "its tick rate is 0")?;
    require(table.tick <= MAX_TICK, "its tick is past 2^62")?;
    require(
        table.tick > 0 || !table.mid_tick,
        "it is in the middle of a tick, but none has begun",
    )?;
    require((1..=MAX_NEXT_ID).contains(&table.next_id), "its next id is not from 1 to 2^47")
}

/// Only unit tags can be given or taken away. The others say what a class or a slot is.
pub(super) fn tags(shape: &Shape, spec: &Spec) -> Checked {
    let mut given = spec.tags.iter().chain(&spec.groups);
    if let Some(tag) = given.find(|tag| !tag.0.unit && !shape.traits.contains(tag)) {
        return Err(format!("it cannot carry `{tag:?}`, which is not a unit tag"));
    }
    match spec.without.iter().find(|tag| !tag.0.unit) {
        Some(tag) => Err(format!("it cannot go without `{tag:?}`, which is not a unit tag")),
        None => Ok(()),
    }
}

pub(super) fn state<E>(state: &SavedState<E>, profile: &Profile) -> Checked {
    if let Some(refusal) = profile.refusal.or((state.stacks == 0).then_some(Refusal::ZeroStacks)) {
        return Err(refusal.to_string());
    }
    let Timers { elapsed, begun, end, pulse, decay, rate, paused: _, this_tick } = state.timers;
    require(elapsed <= END_OF_TIME, "its elapsed time is past 2^62")?;
    require(
        begun <= elapsed && end.is_none_or(|end| begun <= end),
        "its duration begins in the future, or after it ends",
    )?;
    require(rate.max(this_tick) <= MAX_TIME_SCALE as u64 * FINE, "its time scale is too large")?;

    let (measured, in_turns) = (profile.measured, profile.spec.clock.is_some());
    let turns = state.turns.unwrap_or_default();
    require(!in_turns || end.is_none(), "its duration is both in turns and in ticks")?;
    require(
        turns.left <= turns.total && in_turns == (turns.total > 0),
        "the turns that it has left do not fit its duration",
    )?;
    let duration = end.map_or(Length::Forever, |_| Length::Fine(u64::from(MAX_TICKS) * FINE));
    for (name, moment, turns, span) in [
        ("end", end, 0, duration),
        ("pulse", pulse, turns.pulse, measured.period),
        ("decay", decay, turns.decay, measured.decay),
    ] {
        let cause = match (moment, span.fine()) {
            (Some(_), None) | (None, Some(_)) => "does not fit its options",
            (Some(moment), Some(span)) if moment > elapsed + span => "is too far off",
            (Some(moment), _) if moment + MAX_OVERDUE * FINE < elapsed => "is long overdue",
            _ if turns > span.turns() => "is too many turns off",
            _ => continue,
        };
        return Err(format!("its {name} timer {cause}"));
    }
    Ok(())
}

pub(super) fn scales<E: Key>(store: &Store<E>) -> Checked {
    for slot in store.slots().filter(|&slot| store.profile(slot).has(Mark::SCALES)) {
        let entity = store.record(slot).entity;
        if store.find(entity, Mark::SCALES).count() > MAX_SCALES {
            return Err(format!(
                "entity {entity:?} has more than {MAX_SCALES} effects that scale or pause its others"
            ));
        }
    }
    Ok(())
}
