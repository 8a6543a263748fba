//! The event log as the inspector keeps it: bounded, and with a present that can move.

use effect_core::LogEntry;
use std::collections::VecDeque;

/// A moment in an [`Inspector`](crate::Inspector)'s log. Keep one with each snapshot of the world.
///
/// A tick alone would not do, since effects may be applied between two ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bookmark {
    tick: u64,
    /// How many entries come before it, forgotten ones included.
    count: u64,
}

pub(crate) struct Journal<E> {
    entries: VecDeque<LogEntry<E>>,
    /// Nothing is known of what came before this.
    first: Bookmark,
    /// Entries after this are of a future that the game may yet return to.
    present: Bookmark,
    pub(crate) capacity: usize,
}

impl<E> Journal<E> {
    pub(crate) fn new(tick: u64) -> Self {
        let start = Bookmark { tick, count: 0 };
        Journal { entries: VecDeque::new(), first: start, present: start, capacity: 20_000 }
    }

    pub(crate) fn record(&mut self, now: u64, new: impl Iterator<Item = LogEntry<E>>) -> Bookmark {
        let mut new = new.peekable();
        if new.peek().is_none() && now == self.present.tick {
            return self.present;
        }
        self.entries.truncate(self.past_len());
        // A clock that ran backwards means that the world was restored without a `seek`.
        let replayed = new.peek().map(|entry| entry.tick);
        if replayed.unwrap_or(now) < self.present.tick {
            let void = replayed.unwrap_or(now + 1);
            self.entries.truncate(self.entries.partition_point(|entry| entry.tick < void));
        }
        self.first.tick = self.first.tick.min(replayed.unwrap_or(now));
        for entry in new {
            self.entries.push_back(entry);
            while self.entries.len() > self.capacity
                && let Some(oldest) = self.entries.pop_front()
            {
                self.first = Bookmark { tick: oldest.tick, count: self.first.count + 1 };
            }
        }
        self.present = Bookmark { tick: now, count: self.first.count + self.entries.len() as u64 };
        self.present
    }

    pub(crate) fn seek(&mut self, bookmark: Bookmark) {
        self.present = bookmark;
    }

    /// The first tick of which anything is known.
    pub(crate) fn first_tick(&self) -> u64 {
        self.first.tick.min(self.present.tick)
    }

    /// The entries from `tick` up to the present, oldest first.
    pub(crate) fn since(&self, tick: u64) -> impl DoubleEndedIterator<Item = &LogEntry<E>> {
        let end = self.past_len();
        self.entries.range(self.entries.partition_point(|entry| entry.tick < tick).min(end)..end)
    }

    fn past_len(&self) -> usize {
        self.present.count.saturating_sub(self.first.count).min(self.entries.len() as u64) as usize
    }
}
