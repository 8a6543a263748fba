//! What is kept for each instance.

use super::Slot;
use crate::model::id::EffectId;

/// It is on its holder's list. An instance that is ending has a record, but is not listed.
pub(crate) const LISTED: u64 = 1;
/// Its `start` has returned.
pub(crate) const STARTED: u64 = 1 << 1;
/// It has, or has had, a parent or a child.
pub(crate) const LINKED: u64 = 1 << 2;
/// `deadline` is set.
pub(super) const TIMED: u64 = 1 << 3;
/// `pulse_at` is set.
pub(super) const PULSED: u64 = 1 << 4;

/// The part that every instance needs: 48 bytes with a 64-bit entity.
///
/// Ticks here are the low 32 bits of the table's clock. They are the whole truth for an instance
/// that has no `Timing`, and otherwise only say when to look at that.
#[derive(Clone, Copy)]
pub(crate) struct Record<E> {
    /// The id above 16 bits of flags; 0 in a free slot.
    key: u64,
    pub(crate) entity: E,
    pub(crate) profile: u32,
    pub(super) prev: Slot,
    pub(super) next: Slot,
    pub(super) row: u32,
    pub(super) started: u32,
    pub(super) deadline: u32,
    pub(super) pulse_at: u32,
    pub(super) extra: u32,
}

impl<E> Record<E> {
    /// An unlisted record with no timers. With profile 0 it stands for an instance that is gone.
    #[inline]
    pub(crate) fn new(id: EffectId, entity: E, profile: u32, started: u32) -> Self {
        // A timer that is not set rests at `started`.
        let ([prev, next, row, extra], [deadline, pulse_at]) = ([0; 4], [started; 2]);
        let key = id.0 << 16;
        Record { key, entity, profile, prev, next, row, started, deadline, pulse_at, extra }
    }

    #[inline]
    pub(crate) fn id(&self) -> EffectId {
        EffectId(self.key >> 16)
    }

    #[inline]
    pub(crate) fn is(&self, flags: u64) -> bool {
        self.key & flags == flags
    }

    #[inline]
    pub(crate) fn is_listed(&self) -> bool {
        self.is(LISTED)
    }

    #[cfg(feature = "serde")]
    #[inline]
    pub(crate) fn has_extra(&self) -> bool {
        self.extra != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, flags: u64) {
        self.key |= flags;
    }

    #[inline]
    pub(super) fn clear(&mut self, flags: u64) {
        self.key &= !flags;
    }

    #[inline]
    pub(super) fn vacate(&mut self) {
        self.key = 0;
    }
}

/// The part that only some instances need.
#[derive(Clone, Copy)]
pub(crate) struct Extra {
    pub(crate) stacks: u32,
    /// Its place among the sources; 0 is the holder.
    pub(super) source: u32,
    /// Its place among the timings; 0 is none.
    pub(super) timing: u32,
    /// Without a timing: its age in ticks when the duration last started.
    pub(super) begun: u32,
    pub(crate) turns: TurnCounts,
}

impl Extra {
    pub(super) const PLAIN: Extra = Extra {
        stacks: 1,
        source: 0,
        timing: 0,
        begun: 0,
        turns: TurnCounts { total: 0, left: 0, pulse: 0, decay: 0 },
    };
}

/// The turn edges that are still to come for each span that is in turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct TurnCounts {
    /// What `left` was when the duration last started.
    pub(crate) total: u32,
    pub(crate) left: u32,
    pub(crate) pulse: u32,
    pub(crate) decay: u32,
}
