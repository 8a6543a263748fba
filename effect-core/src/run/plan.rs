//! What an application would do, worked out without running anything.

use crate::model::mark::{Mark, bit, spread};
use crate::model::outcome::{End, Refusal};
use crate::model::spec::Setting;
use crate::model::stacking::StackingMode;
use crate::model::tag::{AnyActive, TagRef};
use crate::store::Slot;
use crate::store::listing::Application;
use crate::table::calls::FrameKind;
use crate::table::effects::Effects;
use crate::table::world::EffectWorld;

#[derive(Clone, Copy)]
pub(super) enum Plan {
    Start,
    Merge(Slot),
    /// End this rival, and then look again.
    Oust(Slot, End),
}

impl<W: EffectWorld> Effects<W> {
    /// Whether the holder or the source may have a hook on a built-in event.
    #[inline(always)]
    pub(super) fn is_watched(&self, new: &Application<W::Entity>) -> bool {
        self.watches(new.entity) || new.source.is_some_and(|source| self.watches(source))
    }

    #[inline(always)]
    pub(super) fn watches(&self, entity: W::Entity) -> bool {
        self.watched && self.store.summary(entity) & bit::WATCHES != 0
    }

    /// Decides, and gives the application the stacking rule that governs its matches.
    pub(super) fn plan(&mut self, new: &mut Application<W::Entity>) -> Result<Plan, Refusal> {
        self.admit(new)?;
        let mut replaced = None;
        let profile = &self.store.profiles[new.profile];
        let family = profile.family;
        if self.store.profiles.is_contested(profile)
            && let Some(oldest) = self.store.matches(new.entity, family, None).next()
        {
            let (governing, own) = (self.store.profile(oldest), &self.store.profiles[new.profile]);
            let rule = governing.spec.stacking;
            if !std::ptr::eq(governing, own) && rule != own.spec.stacking {
                new.profile = self.store.vary(new.profile, &Setting::Stacking(rule));
            }
            let store = &self.store;
            // A child and a free instance do not merge: one would outlive its parent, or the other
            // its duration.
            let joins = |&slot: &Slot| store.is_child(slot) == new.parent.is_some();
            let matches =
                || store.matches(new.entity, family, rule.per_source.then_some(new.source));
            match (rule.mode, rule.cap) {
                (StackingMode::Separate, Some(cap)) if matches().count() >= cap as usize => {
                    return Err(Refusal::AtCap(cap));
                }
                (StackingMode::Separate, _) => {}
                (StackingMode::Replace, _) => replaced = matches().next(),
                (StackingMode::Merge(_, timer), _) => {
                    let first = Some(oldest).filter(|oldest| !rule.per_source && joins(oldest));
                    if let Some(live) = first.or_else(|| matches().find(joins)) {
                        let left = store.left(store.record(live));
                        timer.combine(left, new.duration).ok_or(Refusal::MixedClocks)?;
                        return Ok(Plan::Merge(live));
                    }
                }
            }
        }

        let (store, spec) = (&self.store, &self.store.profiles[new.profile].spec);
        let find_active = || store.find(new.entity, Mark::of::<AnyActive>()).next();
        let active = if spec.active { find_active() } else { None };
        if let Some(slot) = active.filter(|&it| store.profile(it).spec.priority > spec.priority) {
            return Err(Refusal::Outranked(store.record(slot).id()));
        }
        let in_group = |group: &TagRef| store.carrying(new.entity, group.mark()).next();
        Ok(match (replaced.or_else(|| spec.groups.iter().find_map(in_group)), active) {
            (Some(rival), _) => Plan::Oust(rival, End::Replaced),
            (None, Some(rival)) => Plan::Oust(rival, End::Displaced),
            (None, None) => Plan::Start,
        })
    }

    #[inline(always)]
    fn admit(&self, new: &Application<W::Entity>) -> Result<(), Refusal> {
        let (store, profile) = (&self.store, &self.store.profiles[new.profile]);
        if !self.calls.dying.is_empty() && self.calls.dying.contains_key(&new.entity) {
            return Err(Refusal::Despawning);
        }
        let leaves_slot =
            |slot| store.record(slot).entity == new.entity && store.profile(slot).spec.active;
        let mut frames = self.calls.running().iter();
        if profile.spec.active
            && frames
                .any(|it| it.kind == FrameKind::End { interrupted: true } && leaves_slot(it.slot))
        {
            return Err(Refusal::InsideInterruptedEnd);
        }
        if new.parent.is_some_and(|parent| store.listed(parent).is_none()) {
            return Err(Refusal::ParentGone);
        }
        self.check_immunity(new.entity, profile.kind.tags().iter().copied())
    }

    #[inline]
    pub(super) fn check_immunity(
        &self,
        entity: W::Entity,
        mut tags: impl Iterator<Item = TagRef>,
    ) -> Result<(), Refusal> {
        if self.store.summary(entity) & bit::IMMUNE == 0 {
            return Ok(());
        }
        let barred = tags.find(|tag| self.store.any(entity, tag.mark().immune()));
        barred.map_or(Ok(()), |tag| Err(Refusal::Immune(tag)))
    }

    /// Whether the instance takes the place of one whose `end` is still waiting.
    pub(super) fn follows_waiting_end(&self, slot: Slot) -> bool {
        let (store, entity) = (&self.store, self.store.record(slot).entity);
        let new = store.profile(slot);
        let replaces = new.spec.stacking.mode == StackingMode::Replace;
        if !self.calls.has_unfinished()
            || !(new.spec.active || replaces || !new.spec.groups.is_empty())
        {
            return false;
        }
        self.calls.slots_with_jobs(spread(&entity)).any(|other| {
            let (record, old) = (store.record(other), store.profile(other));
            let rival = (new.spec.active && old.spec.active)
                || (replaces && new.family == old.family)
                || new.spec.groups.iter().any(|group| old.kind.tags().contains(group));
            rival && record.entity == entity && !record.is_listed()
        })
    }
}
