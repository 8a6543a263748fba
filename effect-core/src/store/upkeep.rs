//! Keeping memory in proportion to the live instances, and the lanes with the commonest marks.
//!
//! Each chore waits until the work that made it necessary has paid for it.

use super::Store;
use super::lanes::{COUNT, FIXED};
use crate::model::Map;
use crate::model::id::Key;
use crate::model::mark::Mark;
use std::cmp::Reverse;

impl<E: Key> Store<E> {
    /// Does whatever chores are due. Returns true if slots and profiles were renumbered.
    ///
    /// No callback may be running, and no slot may be remembered.
    pub(crate) fn tidy(&mut self) -> bool {
        let sparse = self.records.places().len() > 4 * self.len + 1024
            || self.profiles.entries() > 4 * self.len + 4096;
        let review = self.lanes.owners().len() == COUNT && self.next_id() >= self.review_at;
        if sparse || review {
            let popular = self.popularity();
            if sparse || self.lanes_are_wasted(&popular) {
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

    /// Each class and tag in use with its count of instances, commonest first.
    fn popularity(&self) -> Vec<(Mark, usize)> {
        let mut uses = vec![0; self.profiles.len()];
        for record in self.records.places().map(|slot| &self.records[slot]) {
            uses[record.profile as usize] += usize::from(record.is_listed());
        }
        let mut marks = Map::<Mark, usize>::default();
        for (profile, uses) in (0..).zip(uses).filter(|&(_, uses)| uses > 0) {
            self.profiles[profile]
                .askable()
                .for_each(|mark| *marks.entry(mark).or_default() += uses);
        }
        let mut popular: Vec<_> = marks.into_iter().collect();
        popular.sort_unstable_by_key(|&(_, count)| Reverse(count));
        popular
    }

    /// Whether a mark with no lane is far commoner than one that has one.
    fn lanes_are_wasted(&self, popular: &[(Mark, usize)]) -> bool {
        let count = |&owner: &Mark| popular.iter().find(|(mark, _)| *mark == owner);
        let counts = self.lanes.owners()[FIXED..].iter().map(count);
        let weakest = counts.map(|found| found.map_or(0, |found| found.1)).min().unwrap_or(0);
        let best = popular.iter().find(|&&(mark, _)| self.lanes.mask(mark).is_none());
        best.is_some_and(|&(_, count)| count > 3 * weakest + self.len / 32 + 8)
    }
}
