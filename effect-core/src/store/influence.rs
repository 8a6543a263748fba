//! What an entity's instances do to each other: suppression and time scales.
//!
//! Both are worked out from what is listed now, never from what happened, so the order of arrival
//! makes no difference and nothing can be left behind.

use super::profiles::influences;
use super::{Slot, Store};
use crate::model::id::Key;
use crate::model::mark::{Mark, bit};
use crate::model::outcome::MAX_TIME_SCALE;
use crate::model::span::{FINE, to_rate};
use crate::model::spec::Setting;
use crate::model::timing::Timing;
use smallvec::SmallVec;

impl<E: Key> Store<E> {
    /// Brings a holder up to date after the instance was listed or gained a tag. Returns whether
    /// that may have suppressed a parent.
    pub(crate) fn meet_neighbours(&mut self, slot: Slot) -> bool {
        let influence = self.summary(self.records[slot].entity) & (bit::SUPPRESS | bit::SCALES);
        if influence != 0 {
            self.update_resting(slot);
            self.update_rate(slot);
            self.spread_influence(slot);
        }
        influence & bit::SUPPRESS != 0 && !self.links.is_empty()
    }

    /// Works out the suppression and the rates of instances that were restored without them.
    pub(crate) fn work_out_influence(&mut self, slots: &[Slot]) {
        // In two passes, because a scale counts only if it is awake.
        for update in [Self::update_resting, Self::update_rate] {
            for &slot in slots {
                let entity = self.records[slot].entity;
                if self.summary(entity) & (bit::SUPPRESS | bit::SCALES) != 0 {
                    update(self, slot);
                }
            }
        }
    }

    /// Brings up to date the instances that this one suppresses or scales, or did.
    pub(super) fn spread_influence(&mut self, slot: Slot) {
        let (entity, spec) = (self.records[slot].entity, &self.profile(slot).spec);
        if !influences(spec) {
            return;
        }
        let mut touched = SmallVec::<[Slot; 16]>::new();
        for mark in spec.suppress.iter().map(|tag| tag.mark()) {
            // Another suppressor of the tag covers every carrier but itself.
            match self.find(entity, mark.suppressing()).find(|&other| other != slot) {
                Some(other) => touched.push(other),
                None => touched.extend(self.carrying(entity, mark)),
            }
        }
        touched.iter().for_each(|&other| self.update_resting(other));

        // A scale changes when it comes or goes, and when it is suppressed or wakes.
        touched.push(slot);
        let mut scaled = SmallVec::<[Slot; 16]>::new();
        for (tag, _) in touched.iter().flat_map(|&other| &self.profile(other).spec.scale_others) {
            let Some(tag) = tag else {
                scaled = self.on(entity).collect();
                break;
            };
            scaled.extend(self.carrying(entity, tag.mark()));
        }
        scaled.into_iter().for_each(|other| self.update_rate(other));
    }

    fn update_resting(&mut self, slot: Slot) {
        let (entity, profile) = (self.records[slot].entity, self.profile(slot));
        let by_another = |mark: Mark| self.find(entity, mark).any(|other| other != slot);
        let carried = profile.kind.carried.iter().copied();
        let resting = carried.filter(|tag| by_another(tag.mark().suppressing())).collect();
        if resting != profile.spec.resting {
            self.change(slot, &Setting::Resting(resting));
        }
    }

    fn update_rate(&mut self, slot: Slot) {
        let timing = self.timing(&self.records[slot]);
        let rate = self.rate(slot, &timing);
        if rate != timing.rate {
            self.set_timing(slot, Timing { rate, ..timing });
        }
    }

    /// Changes the instance's own scale or pause.
    pub(crate) fn set_pace(&mut self, slot: Slot, change: impl FnOnce(&mut Timing)) {
        let mut timing = self.timing(&self.records[slot]);
        change(&mut timing);
        self.set_timing(slot, Timing { rate: self.rate(slot, &timing), ..timing });
    }

    fn rate(&self, slot: Slot, timing: &Timing) -> u64 {
        let (entity, profile) = (self.records[slot].entity, self.profile(slot));
        let own = if timing.paused { 0 } else { timing.own_rate };
        if profile.spec.scale_others.iter().any(|(tag, _)| tag.is_none()) {
            return own;
        }
        let others = self.find(entity, Mark::SCALES).filter(|&other| other != slot);
        let mut scales: SmallVec<[u64; 4]> = others
            .map(|other| self.profile(other))
            .filter(|other| !other.is_resting())
            .flat_map(|other| &other.spec.scale_others)
            .filter(|(tag, _)| tag.is_none_or(|tag| profile.kind.carried.contains(&tag)))
            .map(|(_, scale)| to_rate(scale.0))
            .collect();
        // Each step rounds, so the order must not be that of arrival.
        scales.sort_unstable();
        let (one, most) = (u128::from(FINE), u128::from(MAX_TIME_SCALE as u64 * FINE));
        let scale = |rate: u128, scale: u64| (rate * u128::from(scale) / one).min(most);
        scales.into_iter().fold(own.into(), scale) as u64
    }
}
