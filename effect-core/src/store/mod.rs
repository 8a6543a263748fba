//! Where instances are kept. Nothing here runs a callback or knows the world's type.
//!
//! An instance is a [`Record`] in a slot. Slots are reused, and a rebuild renumbers them, so only
//! ids may be kept across calls.

pub(crate) mod column;
mod crowd;
mod directory;
mod holders;
mod influence;
pub(crate) mod lanes;
pub(crate) mod links;
pub(crate) mod listing;
mod pool;
pub(crate) mod profiles;
pub(crate) mod record;
mod roster;
mod scattered;
pub(crate) mod search;
mod sources;
pub(crate) mod state;
pub(crate) mod timers;
pub(crate) mod upkeep;
mod wheel;

use crate::model::Map;
use crate::model::id::{EffectId, Key};
use crate::model::spec::Setting;
use crate::model::timing::Timing;
use column::Columns;
use crowd::Crowd;
use directory::Directory;
use holders::Holders;
use lanes::Lanes;
use links::Links;
use pool::Pool;
use profiles::{Profile, Profiles};
use record::{Extra, Record};
use roster::Roster;
use sources::Sources;
use std::sync::Arc;
use wheel::Wheel;

/// The index of a [`Record`]. Slot 0 stands for none.
pub(crate) type Slot = u32;

reusing_clone! {
    pub(crate) struct Store<E> {
        pub(crate) hz: u32,
        /// How many ticks have begun.
        pub(crate) now: u64,
        /// A tick has begun and not yet ended.
        pub(crate) mid_tick: bool,
        /// How many instances are listed.
        pub(crate) len: usize,
        pub(crate) lanes: Lanes,
        /// Shared with snapshots until a new combination of options turns up.
        pub(crate) profiles: Arc<Profiles>,
        pub(crate) columns: Columns<E>,
        pub(crate) links: Links,
        pub(crate) sources: Sources<E>,
        records: Pool<Record<E>>,
        extras: Pool<Extra>,
        /// Each with the tick up to which it has been advanced.
        timings: Pool<(Timing, u32)>,
        directory: Directory,
        holders: Holders<E>,
        crowds: Box<Map<E, Crowd>>,
        rosters: Map<E, Roster>,
        pulses: Wheel,
        deadlines: Wheel,
        /// The id at which to ask again whether the right marks have the lanes.
        review_at: u64,
    }
}

impl<E: Key> Store<E> {
    /// An empty store whose first instance will get `next_id`.
    pub(crate) fn new(hz: u32, now: u64, mid_tick: bool, next_id: u64) -> Self {
        Store {
            hz,
            now,
            mid_tick,
            len: 0,
            lanes: Lanes::new(),
            profiles: Arc::new(Profiles::new()),
            columns: Columns::new(),
            links: Links::default(),
            sources: Sources::new(),
            records: Pool::empty(),
            extras: Pool::starting_with(Extra::PLAIN),
            timings: Pool::starting_with(Default::default()),
            directory: Directory::new(next_id),
            holders: Holders::new(),
            crowds: Box::default(),
            rosters: Map::default(),
            pulses: Wheel::new(now as u32),
            // Between the halves of a tick, its pulses have run and its expiries have not.
            deadlines: Wheel::new((now as u32).wrapping_sub(mid_tick.into())),
            review_at: 0,
        }
    }

    #[inline]
    pub(crate) fn record(&self, slot: Slot) -> &Record<E> {
        &self.records[slot]
    }

    #[inline]
    pub(crate) fn record_mut(&mut self, slot: Slot) -> &mut Record<E> {
        &mut self.records[slot]
    }

    #[inline]
    pub(crate) fn profile(&self, slot: Slot) -> &Profile {
        &self.profiles[self.records[slot].profile]
    }

    #[inline]
    pub(crate) fn extra(&self, record: &Record<E>) -> &Extra {
        &self.extras[record.extra]
    }

    #[inline]
    pub(crate) fn extra_mut(&mut self, slot: Slot) -> &mut Extra {
        let record = &mut self.records[slot];
        if record.extra == 0 {
            record.extra = self.extras.insert(Extra::PLAIN);
        }
        &mut self.extras[record.extra]
    }

    #[inline]
    pub(crate) fn stacks(&self, slot: Slot) -> u32 {
        self.extra(&self.records[slot]).stacks
    }

    /// Who applied an instance, unless they have been despawned.
    #[inline]
    pub(crate) fn source(&self, record: &Record<E>) -> Option<E> {
        match self.extra(record).source {
            0 => Some(record.entity),
            source => self.sources.entity(source),
        }
    }

    /// The instance's source, if that is another entity and the source of nothing else.
    #[inline]
    pub(crate) fn new_source(&self, slot: Slot) -> Option<E> {
        self.sources.sole(self.extra(&self.records[slot]).source)
    }

    /// Whether a listed instance is the oldest that its holder has.
    #[inline]
    pub(crate) fn is_first(&self, slot: Slot) -> bool {
        self.records[slot].prev == 0
    }

    pub(crate) fn next_id(&self) -> u64 {
        self.directory.next_id()
    }

    /// The slot of an instance that is listed, or that has not finished ending.
    #[inline]
    pub(crate) fn slot_of(&self, id: EffectId) -> Option<Slot> {
        self.directory.get(id).filter(|&slot| self.records[slot].id() == id)
    }

    #[inline]
    pub(crate) fn listed(&self, id: EffectId) -> Option<Slot> {
        self.slot_of(id).filter(|&slot| self.records[slot].is_listed())
    }

    /// Whether `slot` still holds the instance `id`, and it is listed.
    #[inline]
    pub(crate) fn still(&self, id: EffectId, slot: Slot) -> bool {
        let record = &self.records[slot];
        record.id() == id && record.is_listed()
    }

    /// Every listed instance, in attach order.
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> {
        self.directory.iter().filter(|&(id, slot)| self.still(id, slot)).map(|(_, slot)| slot)
    }

    /// The profile that is `base` with one more setting.
    #[inline]
    pub(crate) fn vary(&mut self, base: u32, setting: &Setting) -> u32 {
        self.profiles.variant(base, setting).unwrap_or_else(|| {
            Arc::make_mut(&mut self.profiles).add_variant(base, setting, &mut self.lanes, self.hz)
        })
    }
}
