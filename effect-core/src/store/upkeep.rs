//! Keeping memory in proportion to the live instances, and the lanes with the commonest marks.
//!
//! Each chore waits until the work that made it necessary has paid for it.

use super::Store;
use super::lanes::{COUNT, FIXED};
use crate::model::id::Key;
use crate::model::mark::Mark;
use std::cmp::Reverse;

/// Scratch space for reviewing the lanes, which a steady game does again and again.
#[derive(Default)]
pub(crate) struct Census {
    /// The count of instances of each profile.
    uses: Vec<usize>,
    /// Each class and tag in use with its count of instances, commonest first.
    popular: Vec<(Mark, usize)>,
}

impl<E: Key> Store<E> {
    /// Does whatever chores are due. Returns true if slots and profiles were renumbered.
    ///
    /// No callback may be running, and no slot may be remembered.
    pub(crate) fn tidy(&mut self, census: &mut Census) -> bool {
        let sparse = self.records.places().len() > 4 * self.len + 1024
            || self.profiles.entries() > 4 * self.len + 4096;
        let review = self.lanes.owners().len() == COUNT && self.next_id() >= self.review_at;
        if sparse || review {
            self.take_census(census);
            let popular = &census.popular;
            if sparse || self.lanes_are_wasted(popular) {
                let lanes: Vec<_> = popular.iter().map(|&(mark, _)| mark).collect();
                *self = self.rebuilt(&lanes, |entity| entity);
                return true;
            }
            self.review_at = self.next_id() + (2 * self.len + 8 * self.profiles.len()) as u64;
        }
        if self.pulses.entries.max(self.deadlines.entries) > 3 * self.len + 1024 {
            self.rewind_wheels();
        }
        let records = &self.records;
        self.directory.trim(self.len, |id, slot| records[slot].id() == id);
        false
    }

    fn take_census(&self, Census { uses, popular }: &mut Census) {
        uses.clear();
        uses.resize(self.profiles.len(), 0);
        for record in self.records.places().map(|slot| &self.records[slot]) {
            uses[record.profile as usize] += usize::from(record.is_listed());
        }
        popular.clear();
        for (profile, &uses) in (0..).zip(&*uses).filter(|&(_, &uses)| uses > 0) {
            popular.extend(self.profiles[profile].askable().map(|mark| (mark, uses)));
        }
        popular.sort_unstable_by_key(|&(mark, _)| mark.0);
        popular.dedup_by(|next, kept| {
            kept.1 += if next.0 == kept.0 { next.1 } else { 0 };
            next.0 == kept.0
        });
        popular.sort_unstable_by_key(|&(_, count)| Reverse(count));
    }

    /// Whether a mark with no lane is far commoner than one that has one.
    fn lanes_are_wasted(&self, popular: &[(Mark, usize)]) -> bool {
        let count = |&owner: &Mark| popular.iter().find(|(mark, _)| *mark == owner);
        let counts = self.lanes.owners()[FIXED..].iter().map(count);
        let weakest = counts.map(|found| found.map_or(0, |found| found.1)).min().unwrap_or(0);
        let could_gain = |mark| self.lanes.mask(mark).is_none() && !self.lanes.is_shut_out(mark);
        let best = popular.iter().find(|&&(mark, _)| could_gain(mark));
        best.is_some_and(|&(_, count)| count > 3 * weakest + self.len / 32 + 8)
    }
}
