//! The instances of a holder that have hooks or modifiers, side by side.
//!
//! Games raise events and read stats far more often than they attach, and walking a list costs one
//! cache miss after another. A holder has a roster only when that would spare it some of the walk.

use super::crowd::CROWDED;
use super::{Slot, Store};
use crate::model::id::Key;
use crate::model::mark::{Mark, bit};
use smallvec::SmallVec;

/// The shortest list that is worth a roster.
const WORTHWHILE: u64 = 4;

/// Slots in attach order. With more listeners than fit, the list is mostly listeners anyway.
#[derive(Clone, Copy, Default)]
pub(super) struct Roster {
    len: u32,
    slots: [Slot; 7],
}

impl Roster {
    pub(super) fn push(&mut self, slot: Slot) {
        self.slots.get_mut(self.len as usize).into_iter().for_each(|place| *place = slot);
        self.len += 1;
    }

    /// Whether adding an instance with the summary `new` to a holder may change its roster.
    #[inline(always)]
    pub(super) fn is_outdated(holder: u64, new: u64) -> bool {
        let len = (holder & bit::LEN) + 1;
        (holder | new) & bit::LISTENS != 0
            && match new & bit::LISTENS {
                0 => len == WORTHWHILE && holder & bit::ROSTER == 0,
                _ => len >= WORTHWHILE || holder & bit::ROSTER != 0,
            }
    }
}

impl<E: Key> Store<E> {
    /// Keeps or drops the roster of a holder whose summary goes from `old` to `new`. Returns the
    /// bit to add to `new`.
    pub(super) fn file_roster(&mut self, entity: E, roster: Roster, old: u64, new: u64) -> u64 {
        let fits = (1..=roster.slots.len()).contains(&(roster.len as usize));
        if fits && new & CROWDED == 0 && new & bit::LEN >= WORTHWHILE {
            self.rosters.insert(entity, roster);
            return bit::ROSTER;
        }
        if old & bit::ROSTER != 0 {
            self.rosters.remove(&entity);
        }
        0
    }

    /// Awake instances of the entity, in attach order, among which are all that have this hook or
    /// modifier. `found` is room for them.
    #[inline(always)]
    pub(crate) fn listeners<'a>(
        &'a self,
        entity: E,
        mark: Mark,
        found: &'a mut SmallVec<[Slot; 32]>,
    ) -> &'a [Slot] {
        if self.summary(entity) & bit::ROSTER == 0 {
            self.find(entity, mark).for_each(|slot| found.push(slot));
            return found;
        }
        let roster = &self.rosters[&entity];
        &roster.slots[..roster.len as usize]
    }
}
