//! A timing wheel, so that an instance that only waits costs nothing for each tick.

use super::Slot;
use crate::model::id::EffectId;

/// Words in a chunk: the link to the chunk below, then slots.
const CHUNK: u32 = 32;
/// The top of an empty bucket. It looks like the top of a full chunk, so `push` tests once.
const EMPTY: u32 = u32::MAX;

reusing_clone! {
    /// Four levels of 256 buckets; level `n` holds what is due in under 256^(n+1) ticks.
    ///
    /// A bucket is a stack of chunks in one shared vector, so a snapshot is one copy. Entries are
    /// never removed early: the record says whether one still counts, and the store rebuilds the
    /// wheel when too many do not.
    pub(super) struct Wheel {
        /// The latest tick whose entries have been taken.
        pub(super) done: u32,
        pub(super) entries: usize,
        tops: Vec<u32>,
        words: Vec<u32>,
        free: Vec<u32>,
    }
}

impl Wheel {
    pub(super) fn new(done: u32) -> Self {
        Wheel { done, entries: 0, tops: Vec::new(), words: Vec::new(), free: Vec::new() }
    }

    pub(super) fn reset(&mut self, done: u32) {
        (self.done, self.entries) = (done, 0);
        self.tops.clear();
        self.words.clear();
        self.free.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, tick: u32, slot: Slot) {
        let bucket = match tick.wrapping_sub(self.done) {
            ..256 => tick as usize % 256,
            wait => bucket(tick, wait.ilog2() / 8),
        };
        self.entries += 1;
        match self.tops.get_mut(bucket) {
            Some(top) if *top % CHUNK != CHUNK - 1 => {
                *top += 1;
                self.words[*top as usize] = slot;
            }
            _ => self.push_chunk(bucket, slot),
        }
    }

    #[inline(never)]
    fn push_chunk(&mut self, bucket: usize, slot: Slot) {
        if bucket >= self.tops.len() {
            self.tops.resize((bucket + 1).next_multiple_of(256), EMPTY);
        }
        let start = self.free.pop().unwrap_or_else(|| {
            if self.words.len() + CHUNK as usize > self.words.capacity() {
                self.words.reserve_exact(self.words.len() / 4 + 16 * CHUNK as usize);
            }
            self.words.extend([0; CHUNK as usize]);
            self.words.len() as u32 - CHUNK
        });
        self.words[start as usize] = std::mem::replace(&mut self.tops[bucket], start + 1);
        self.words[start as usize + 1] = slot;
    }

    /// Moves on one tick, and fills `due` with its instances, latest attached first. `timer` gives
    /// a slot's id and the tick that it now waits for.
    #[inline]
    pub(super) fn turn(
        &mut self,
        due: &mut Vec<(EffectId, Slot)>,
        timer: impl Fn(Slot) -> Option<(EffectId, u32)>,
    ) {
        self.done = self.done.wrapping_add(1);
        let near = self.tops.get(self.done as usize % 256);
        if near.is_some_and(|&top| top != EMPTY || self.done.is_multiple_of(256)) {
            self.gather(due, timer);
        }
    }

    #[inline(never)]
    fn gather(
        &mut self,
        due: &mut Vec<(EffectId, Slot)>,
        timer: impl Fn(Slot) -> Option<(EffectId, u32)>,
    ) {
        let now = self.done;
        for level in (1..=(now.trailing_zeros() / 8).min(3)).rev() {
            self.drain(bucket(now, level), |slots| {
                due.extend(slots.iter().rev().map(|&slot| (EffectId(0), slot)));
            });
            while let Some((_, slot)) = due.pop() {
                match timer(slot) {
                    Some((_, tick)) if tick.wrapping_sub(now) >> (8 * level) == 0 => {
                        self.push(tick, slot);
                    }
                    _ => {}
                }
            }
        }
        // Reading all the records first lets their cache misses overlap.
        let (mut last, mut sorted) = (EffectId(u64::MAX), true);
        self.drain(bucket(now, 0), |slots| {
            for &slot in slots.iter().rev() {
                let Some((id, _)) = timer(slot).filter(|&(_, tick)| tick == now) else { continue };
                // A stale entry whose slot has been reused repeats one that came later.
                if id >= last && due.binary_search_by(|(other, _)| id.cmp(other)).is_ok() {
                    continue;
                }
                (last, sorted) = (id, sorted && id < last);
                due.push((id, slot));
            }
        });
        if !sorted {
            due.sort_unstable_by_key(|&(id, _)| std::cmp::Reverse(id));
            due.dedup();
        }
    }

    #[inline]
    fn drain(&mut self, bucket: usize, mut visit: impl FnMut(&[Slot])) {
        let mut top = self.tops.get_mut(bucket).map_or(EMPTY, |top| std::mem::replace(top, EMPTY));
        while top != EMPTY {
            let start = top - top % CHUNK;
            visit(&self.words[start as usize + 1..=top as usize]);
            self.entries -= (top - start) as usize;
            self.free.push(start);
            top = self.words[start as usize];
        }
    }
}

fn bucket(tick: u32, level: u32) -> usize {
    (256 * level + (tick >> (8 * level)) % 256) as usize
}
