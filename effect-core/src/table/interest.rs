//! Which changes an engine is told of.

use super::effects::Effects;
use super::world::EffectWorld;
use crate::model::mark::Mark;
use crate::model::tag::Select;
use crate::store::{Slot, lanes};

/// The marks whose coming and going the engine wants to hear of. With none, it hears of everything.
#[derive(Default)]
pub(super) struct Interest {
    /// The lanes of the built-in tags among them, which can be tested with no search.
    lanes: u64,
    others: Vec<Mark>,
    /// A Bloom filter of `others`.
    bits: u64,
}

impl Interest {
    #[inline(always)]
    fn is_all(&self) -> bool {
        self.bits == 0
    }

    fn add(&mut self, mark: Mark) {
        if let Some(mask) = lanes::fixed_mask(mark) {
            self.lanes |= mask;
        } else if !self.others.contains(&mark) {
            self.others.push(mark);
            self.bits |= mark.bit();
        }
    }
}

impl<W: EffectWorld> Effects<W> {
    /// Narrows [`on_effects_changed`](EffectWorld::on_effects_changed) to what an engine needs in
    /// order to mirror `X`, and whatever earlier calls named.
    ///
    /// The engine then hears when an entity may have gained or lost one of those, and when it
    /// becomes a holder or a source. Like the event log, this is no part of a clone or a save.
    pub fn mirror_only<X: Select + ?Sized>(&mut self) {
        self.interest.add(Mark::of::<X>());
        // A suppressor may take `X` away without carrying it.
        self.interest.add(Mark::SUPPRESS);
    }

    /// If a call is still at work, has [`on_effects_changed`](EffectWorld::on_effects_changed) name
    /// the entity when the outermost one ends, and returns true.
    ///
    /// An engine that waits for that never mirrors a passing state, such as the moment between the
    /// end of one stun and the start of the stun that displaces it.
    #[inline]
    pub fn put_off_news(&mut self, entity: W::Entity) -> bool {
        let is_busy = self.calls.is_busy();
        if is_busy {
            self.calls.news.push(entity);
            self.calls.alert();
        }
        is_busy
    }

    /// The holder of an instance that has been listed, if the engine wants to hear of that.
    #[inline(always)]
    pub(crate) fn news_of_start(&self, slot: Slot, holder: W::Entity) -> Option<W::Entity> {
        let is_news = || self.store.is_first(slot) | self.is_mirrored(slot);
        (self.interest.is_all() || is_news()).then_some(holder)
    }

    /// The holder of an instance that has been unlisted, if the engine wants to hear of that.
    #[inline(always)]
    pub(crate) fn news_of_end(&self, slot: Slot, holder: W::Entity) -> Option<W::Entity> {
        (self.interest.is_all() || self.is_mirrored(slot)).then_some(holder)
    }

    #[inline(always)]
    fn is_mirrored(&self, slot: Slot) -> bool {
        let (Interest { lanes, others, bits }, profile) =
            (&self.interest, self.store.profile(slot));
        (profile.counts & lanes != 0) | profile.has_any(others, *bits)
    }
}
