//! One number for the whole table.
//!
//! It is the hash of a sum of hashes, each of which includes the id of its instance. So storage can
//! be read in whatever order it lies, and still the attach order counts. A part that has its usual
//! value adds nothing, whether or not the store has made room for it.

use super::SavedWorld;
use super::digest::{hash, hash_words, word};
use super::format::{Options, SavedLink, Timers};
use crate::model::class::Class;
use crate::model::id::Key;
use crate::model::span::FINE;
use crate::model::timing::NEVER;
use crate::store::Store;
use crate::store::profiles::Profile;
use crate::store::record::{Record, TurnCounts};
use crate::table::effects::Effects;
use serde::Serialize;

/// The sum for the fields in one column.
pub(crate) fn hash_column<E: Key, C: Class + Serialize>(store: &Store<E>, column: u32) -> u64 {
    let column = &store.columns[column];
    let mut sum = 0_u64;
    for (row, fields) in column.rows.iter().zip(column.typed::<C>()).skip(column.first) {
        if let Some(fields) = fields {
            sum = sum.wrapping_add(hash(&(store.record(row.slot).id(), fields)));
        }
    }
    sum
}

impl<W: SavedWorld> Effects<W> {
    /// A 64-bit XXH3 hash of all that bears on play: the clock, and each instance's id, class,
    /// holder, source, options, stacks, timers, links and fields. Looks and the event log are left
    /// out.
    ///
    /// It is the same on every platform, and after a clone or a save and load. It reads each
    /// instance once, and allocates only if the `Serialize` of a field does. It finds accidents, and
    /// is no defence against cheats.
    ///
    /// # Panics
    /// Inside a callback, or if the `Serialize` of an effect or of an entity key fails.
    #[track_caller]
    pub fn checksum(&self) -> u64 {
        self.assert_at_rest("checksum the table");
        let store = &self.store;
        let mut sum = 0_u64;
        for record in store.listed_records() {
            sum = sum.wrapping_add(hash_instance(store, record));
        }
        for (column, class) in (0..).zip(&self.classes).filter(|(_, class)| !class.shape.unit) {
            let hash_column = class.hash_column.expect("a saved world's classes can be hashed");
            sum = sum.wrapping_add(hash_column(store, column));
        }
        for link in store.links.iter() {
            sum = sum.wrapping_add(hash(&("link", SavedLink::from(link))));
        }
        hash(&(store.hz, store.now, store.mid_tick, store.next_id(), sum))
    }
}

#[inline(always)]
fn hash_instance<E: Key + Serialize>(store: &Store<E>, record: &Record<E>) -> u64 {
    match store.plain_ticks(record) {
        Some(ticks) if !record.has_extra() => hash_core(store, record, ticks),
        Some(ticks) => hash_core(store, record, ticks).wrapping_add(hash_extra(store, record)),
        None => hash_timed(store, record),
    }
}

/// What every instance has. `ticks` are its age, end and next pulse, with 0 for a timer not set.
#[inline(always)]
fn hash_core<E: Key + Serialize>(store: &Store<E>, record: &Record<E>, ticks: [u32; 3]) -> u64 {
    let profile = &store.profiles[record.profile];
    let kind = *profile.hash.get_or_init(|| hash_profile(profile));
    let [age, end, pulse] = ticks.map(u64::from);
    hash_words([record.id().0, word(&record.entity), age | end << 32, kind ^ pulse])
}

#[cold]
fn hash_profile(profile: &Profile) -> u64 {
    hash(&(profile.shape.name, Options::of_play(&profile.spec)))
}

// Ids have 48 bits, so the top ones keep the other parts of an instance apart from its core.
const EXTRA: u64 = 1 << 63;
const TIMERS: u64 = 1 << 62;
const TURNS: u64 = 1 << 61;

#[inline(always)]
fn hash_extra<E: Key + Serialize>(store: &Store<E>, record: &Record<E>) -> u64 {
    let (id, extra, begun) = (record.id().0, store.extra(record), store.timing(record).begun);
    let (whose, source) = match store.source(record) {
        Some(source) if source == record.entity => (0, 0),
        Some(source) => (1, word(&source)),
        None => (2, 0),
    };
    let mut sum = 0_u64;
    if (whose, extra.stacks, begun) != (0, 1, 0) {
        sum = hash_words([id | EXTRA, whose << 32 | u64::from(extra.stacks), source, begun]);
    }
    if extra.turns != TurnCounts::default() {
        sum = sum.wrapping_add(hash(&(id | TURNS, extra.turns)));
    }
    sum
}

/// An instance with a timing of its own, which after a load it may not need.
#[inline(never)]
fn hash_timed<E: Key + Serialize>(store: &Store<E>, record: &Record<E>) -> u64 {
    let timing = store.timing(record);
    let moments = [timing.elapsed, timing.end, timing.pulse];
    let ticks = moments.map(|moment| if moment == NEVER { 0 } else { (moment / FINE) as u32 });
    let sum = hash_core(store, record, ticks).wrapping_add(hash_extra(store, record));

    let fine = ticks.map(|ticks| u64::from(ticks) * FINE);
    let set = |moment: u64| if moment == 0 { NEVER } else { moment };
    let ticks_say_all = moments == [fine[0], set(fine[1]), set(fine[2])]
        && (timing.decay, timing.own_rate, timing.paused) == (NEVER, FINE, false)
        && (!store.mid_tick || timing.last_rate == timing.elapsed.min(FINE));
    if ticks_say_all {
        return sum;
    }
    sum.wrapping_add(hash(&(record.id().0 | TIMERS, Timers::of(&timing, store.mid_tick))))
}
