//! An instance as plain meaning, free of where it is stored. Rebuilding, saving, loading and moving
//! between tables all go through this.

use super::column::Payload;
use super::record::{Record, STARTED, TurnCounts};
use super::{Slot, Store};
use crate::model::id::{EffectId, Key};
use crate::model::mark::Mark;
use crate::model::span::FINE;
use crate::model::spec::Spec;
use crate::model::timing::Timing;
use std::any::Any;
use std::sync::Arc;

/// All of an instance but its class, its fields and its links. No part refers to the table's clock.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct State<E> {
    pub(crate) id: EffectId,
    pub(crate) entity: E,
    /// `None` is a source that is gone.
    pub(crate) source: Option<E>,
    pub(crate) spec: Arc<Spec>,
    pub(crate) stacks: u32,
    /// Between ticks `last_rate` has no meaning, and is given as `rate`.
    pub(crate) timing: Timing,
    pub(crate) turns: TurnCounts,
}

impl<E: Key> Store<E> {
    pub(crate) fn state(&self, slot: Slot) -> State<E> {
        let record = &self.records[slot];
        let (extra, mut timing) = (self.extra(record), self.timing(record));
        if !self.mid_tick {
            timing.last_rate = timing.rate;
        }
        State {
            id: record.id(),
            entity: record.entity,
            source: self.source(record),
            spec: self.profile(slot).spec.clone(),
            stacks: extra.stacks,
            timing,
            turns: extra.turns,
        }
    }

    /// Every listed record, in the order of storage.
    #[cfg(feature = "serde")]
    #[inline]
    pub(crate) fn listed_records(&self) -> impl Iterator<Item = &Record<E>> {
        self.records.iter().filter(|record| record.is_listed())
    }

    /// An instance's age, end and next pulse in ticks since it was attached, with 0 for a timer
    /// that is not set, unless it has a [`Timing`] of its own.
    #[cfg(feature = "serde")]
    #[inline]
    pub(crate) fn plain_ticks(&self, record: &Record<E>) -> Option<[u32; 3]> {
        let ticks = [self.now as u32, record.deadline, record.pulse_at];
        let plain = !record.has_extra() || self.extra(record).timing == 0;
        plain.then(|| ticks.map(|tick| tick.wrapping_sub(record.started)))
    }

    /// The fields of an instance.
    #[inline]
    pub(crate) fn fields(&self, record: &Record<E>) -> &dyn Any {
        let column = &self.columns[self.profiles[record.profile].column];
        column.values.at(column.position(record))
    }

    pub(crate) fn fields_mut(&mut self, slot: Slot) -> &mut dyn Any {
        let record = &self.records[slot];
        let column = &mut self.columns[self.profiles[record.profile].column];
        let at = column.position(record);
        column.values.at_mut(at)
    }

    /// Lists an instance that has already started, exactly as `state` says. Its id must be the next
    /// one, or else come before every id that this store has given and after those restored so far.
    pub(crate) fn restore(&mut self, column: u32, state: &State<E>, fields: &mut Payload) -> Slot {
        let profile = self.profile_of(column, &state.spec);
        let slot =
            self.insert(Record::new(state.id, state.entity, profile, self.now as u32), fields);
        match state.id.0 == self.directory.next_id() {
            true => self.directory.push(slot),
            false => self.directory.push_old(state.id, slot),
        }
        self.records[slot].set(STARTED);
        self.set_source(slot, state.source);
        self.set_turns(slot, state.turns);
        if state.stacks != 1 {
            self.extra_mut(slot).stacks = state.stacks;
        }
        // A record alone can tell neither of an odd share of this tick nor of an overdue timer.
        let Timing { elapsed, end, pulse, last_rate, .. } = state.timing;
        if (self.mid_tick && last_rate != FINE) || end.min(pulse) <= elapsed {
            self.store_timing(slot, state.timing, false);
        } else {
            self.set_timing(slot, state.timing);
        }
        self.refresh_row(slot);
        let column = &mut self.columns[column];
        column.ready = column.rows.len();
        slot
    }

    /// The same instances in a store with nothing to spare, with `lanes` given out first and each
    /// entity passed through `map`, which must give different entities different keys. Columns keep
    /// their numbers. Every instance must have started, and none may be ending.
    pub(crate) fn rebuilt(&self, lanes: &[Mark], mut map: impl FnMut(E) -> E) -> Store<E> {
        let mut store = Store::new(self.hz, self.now, self.mid_tick, self.next_id());
        store.columns = self.columns.fresh();
        lanes.iter().for_each(|&mark| store.lanes.claim(mark));
        for slot in self.slots() {
            let state = self.state(slot);
            let (entity, source) = (map(state.entity), state.source.map(&mut map));
            let fields = &mut Payload::Copy(self.fields(&self.records[slot]));
            store.restore(self.profile(slot).column, &State { entity, source, ..state }, fields);
        }
        self.links.iter().for_each(|(parent, child, link)| store.link(parent, child, link));
        store
    }
}
