//! Putting instances into the store, changing what they are, and taking them out.

use super::column::{Payload, RowState};
use super::crowd::LONG;
use super::links::Link;
use super::profiles::Profile;
use super::record::{LINKED, LISTED, PULSED, Record, STARTED, TIMED};
use super::roster::Roster;
use super::{Slot, Store, lanes};
use crate::model::id::{EffectId, Key};
use crate::model::mark::bit;
use crate::model::span::Length;
use crate::model::spec::{Setting, Spec};
use std::sync::Arc;

/// A checked application.
#[derive(Clone, Copy)]
pub(crate) struct Application<E> {
    pub(crate) entity: E,
    /// `None` is a source that is gone.
    pub(crate) source: Option<E>,
    pub(crate) profile: u32,
    pub(crate) duration: Length,
    pub(crate) stacks: u32,
    pub(crate) parent: Option<EffectId>,
    /// The parent applies it as an aura.
    pub(crate) aura: bool,
}

impl<E: Key> Store<E> {
    /// The profile of a class with these options.
    #[inline]
    pub(crate) fn profile_of(&mut self, column: u32, spec: &Arc<Spec>) -> u32 {
        self.profiles.known(column, spec).unwrap_or_else(|| {
            let shape = self.columns[column].shape;
            Arc::make_mut(&mut self.profiles).add(column, shape, spec, &mut self.lanes, self.hz)
        })
    }

    /// Lists a new instance under the next id, with its tags and its timers running.
    pub(crate) fn list(&mut self, new: &Application<E>, payload: &mut Payload) -> (EffectId, Slot) {
        let mut record = self.next_record(new.entity, new.profile);
        let profile = &self.profiles[new.profile];
        let simple = profile.simple;
        if simple {
            record.set_timers(new.duration.ticks(), profile.whole_period);
        }
        let slot = self.insert(record, payload);
        self.directory.push(slot);
        if !simple {
            self.start_timing(slot, new.duration);
        }
        self.add_details(slot, new);
        (record.id(), slot)
    }

    /// Lists an instance of a plain profile for `ticks` ticks (0 is for ever), unless its holder has
    /// something that could refuse it, make way for it or notice it. It has started already if its
    /// class has no `start`.
    #[inline(always)]
    pub(crate) fn list_unopposed(
        &mut self,
        entity: E,
        profile: u32,
        ticks: u32,
        payload: &mut Payload,
    ) -> Option<(EffectId, Slot, bool)> {
        let mut record = self.next_record(entity, profile);
        let profile = &self.profiles[profile];
        let has_start = profile.has_start;
        if !profile.plain {
            return None;
        }
        record.set_timers(ticks, profile.whole_period);
        record.set(u64::from(!has_start) * STARTED);
        let slot = self.insert_if(record, payload, |counts, summary, profile| {
            let guards = bit::IMMUNE | bit::SUPPRESS | bit::SCALES | bit::WATCHES;
            counts & profile.counts & lanes::ACTIVE | summary & guards == 0
        })?;
        self.directory.push(slot);
        Some((record.id(), slot, has_start))
    }

    #[inline(always)]
    fn next_record(&self, entity: E, profile: u32) -> Record<E> {
        Record::new(EffectId(self.directory.next_id()), entity, profile, self.now as u32)
    }

    /// Gives a new instance its stacks, source and parent.
    #[inline]
    fn add_details(&mut self, slot: Slot, new: &Application<E>) {
        if new.stacks != 1 || new.source != Some(new.entity) || new.parent.is_some() {
            self.add_rare_details(slot, new);
        }
    }

    #[inline(never)]
    fn add_rare_details(&mut self, slot: Slot, new: &Application<E>) {
        let stacks = self.profile(slot).spec.stacking.count(0, new.stacks);
        if stacks != 1 {
            self.extra_mut(slot).stacks = stacks;
        }
        self.set_source(slot, new.source);
        if let Some(parent) = new.parent {
            let link = Link { stacks: new.stacks, aura: new.aura, lingering: false };
            self.link(parent, self.records[slot].id(), link);
        }
    }

    /// Stores a record, gives it a row, and puts it last on its holder's list.
    pub(super) fn insert(&mut self, record: Record<E>, payload: &mut Payload) -> Slot {
        self.insert_if(record, payload, |_, _, _| true).unwrap_or_default()
    }

    #[inline(always)]
    fn insert_if(
        &mut self,
        mut record: Record<E>,
        payload: &mut Payload,
        admit: impl FnOnce(u64, u64, &Profile) -> bool,
    ) -> Option<Slot> {
        let (entity, profile) = (record.entity, &self.profiles[record.profile]);
        let (counts, list) = self.holders.entry(entity, self.len);
        if !admit(*counts, list.summary, profile) {
            return None;
        }
        // First, because it runs the user's `clone`, and a panic there must change nothing.
        if profile.has_values {
            self.columns.push_value(profile.column, payload);
        }
        let slot = self.records.reserve(record);
        if profile.has_rows {
            record.row = self.columns.push_row(profile.column, entity, slot);
        }
        record.set(LISTED);
        record.prev = std::mem::replace(&mut list.tail, slot);
        list.head = std::hint::select_unpredictable(record.prev == 0, slot, list.head);
        self.records[slot] = record;
        self.records[record.prev].next = slot;
        self.len += 1;
        if *counts & (profile.counts << 3) | list.summary & LONG == 0
            && !Roster::is_outdated(list.summary, profile.summary)
        {
            *counts += profile.counts;
            list.summary = (list.summary | profile.summary) + 1;
        } else {
            self.reindex(slot, Self::index);
        }
        self.file_timers(&record, slot);
        Some(slot)
    }

    #[inline(never)]
    fn reindex(&mut self, slot: Slot, change: fn(&mut Self, Slot)) {
        change(self, slot);
        self.recount(self.records[slot].entity);
    }

    /// Takes an instance off its holder's list, which releases its tags and stops its timers. Its
    /// record and fields stay until [`release`](Self::release).
    #[inline(always)]
    pub(crate) fn unlist(&mut self, slot: Slot) {
        let record = &mut self.records[slot];
        record.clear(LISTED | TIMED | PULSED);
        let Record { entity, prev, next, .. } = *record;
        let profile = &self.profiles[record.profile];
        if profile.has_rows {
            self.columns[profile.column].set_state(record, RowState::Leaving);
        }
        self.records[prev].next = next;
        self.records[next].prev = prev;
        let (counts, list) = self.holders.entry(entity, self.len);
        list.head = std::hint::select_unpredictable(prev == 0, next, list.head);
        list.tail = std::hint::select_unpredictable(next == 0, prev, list.tail);
        self.len -= 1;
        // A bit of the summary cannot be subtracted: another instance may have set it too.
        if *counts & (profile.counts << 3) | list.summary & LONG | profile.summary == 0 {
            *counts -= profile.counts;
            list.summary -= 1;
            self.holders.release(entity);
        } else {
            self.reindex(slot, Self::unindex);
            self.holders.release(entity);
            self.spread_influence(slot);
        }
    }

    /// Frees the slot and drops the fields of an unlisted instance.
    #[inline(always)]
    pub(crate) fn release(&mut self, slot: Slot) {
        let record = &mut self.records[slot];
        record.vacate();
        let (profile, extra) = (&self.profiles[record.profile], record.extra);
        self.records.remove(slot);
        if profile.has_rows {
            self.columns.release(profile.column, slot, &mut self.records);
        }
        if extra != 0 {
            self.release_extra(extra);
        }
    }

    #[inline(never)]
    fn release_extra(&mut self, at: u32) {
        let extra = self.extras[at];
        self.sources.release(extra.source);
        if extra.timing != 0 {
            self.timings.remove(extra.timing);
        }
        self.extras.remove(at);
    }

    /// Changes an option of a listed instance.
    pub(crate) fn change(&mut self, slot: Slot, setting: &Setting) {
        let profile = self.vary(self.records[slot].profile, setting);
        if profile != self.records[slot].profile {
            self.unindex(slot);
            self.records[slot].profile = profile;
            self.reindex(slot, Self::index);
            self.refresh_row(slot);
        }
    }

    /// Sets who applied a listed instance. `None` is a source that is gone.
    #[inline(always)]
    pub(crate) fn set_source(&mut self, slot: Slot, source: Option<E>) {
        if self.source(&self.records[slot]) != source {
            self.change_source(slot, source);
        }
    }

    fn change_source(&mut self, slot: Slot, source: Option<E>) {
        let own = source == Some(self.records[slot].entity);
        let place = if own { 0 } else { self.sources.acquire(source) };
        self.unindex(slot);
        let old = std::mem::replace(&mut self.extra_mut(slot).source, place);
        self.index(slot);
        self.sources.release(old);
    }

    #[inline]
    pub(crate) fn is_child(&self, slot: Slot) -> bool {
        self.records[slot].is(LINKED) && self.links.is_child(self.records[slot].id())
    }

    /// Links two listed instances.
    pub(crate) fn link(&mut self, parent: EffectId, child: EffectId, link: Link) {
        for id in [parent, child] {
            let slot = self.listed(id).expect("only listed instances are linked");
            self.records[slot].set(LINKED);
        }
        self.links.insert(parent, child, link);
    }
}
