//! The view of one instance.

use super::effects::Effects;
use super::world::EffectWorld;
use crate::model::id::EffectId;
use crate::model::kind::EffectKind;
use crate::model::look::Look;
use crate::model::mark::Mark;
use crate::model::span::{FINE, Length, Span};
use crate::model::tag::Fields;
use crate::model::timing::Timing;
use crate::store::Slot;
use crate::store::profiles::Profile;
use crate::store::record::Record;
use std::any::Any;
use std::fmt::Debug;
use std::ops::Deref;

/// One effect on one entity, for reading. To change it, see
/// [`effect_mut`](crate::EffectsExt::effect_mut).
///
/// Its times are its own: they stand still while it is paused, and follow its time scale. A tick
/// counts as elapsed from its beginning, so the last `update` sees 0 ticks remaining.
pub struct Instance<'a, W: EffectWorld> {
    table: &'a Effects<W>,
    record: Record<W::Entity>,
}

impl<W: EffectWorld> Clone for Instance<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W: EffectWorld> Copy for Instance<'_, W> {}

impl<W: EffectWorld> Deref for Instance<'_, W> {
    type Target = EffectKind;

    fn deref(&self) -> &EffectKind {
        &self.profile().kind
    }
}

impl<'a, W: EffectWorld> Instance<'a, W> {
    #[inline]
    pub(crate) fn at(table: &'a Effects<W>, slot: Slot) -> Self {
        Instance { table, record: *table.store.record(slot) }
    }

    /// An instance of which nothing is left: no class, stacks, source or time.
    pub(crate) fn gone(table: &'a Effects<W>, id: EffectId, entity: W::Entity) -> Self {
        Instance { table, record: Record::new(id, entity, 0, table.store.now as u32) }
    }

    fn is_gone(&self) -> bool {
        self.record.profile == 0
    }

    fn profile(&self) -> &'a Profile {
        &self.table.store.profiles[self.record.profile]
    }

    fn timing(&self) -> Timing {
        self.table.store.timing(&self.record)
    }

    fn seconds(&self, fine: u64) -> f32 {
        (fine as f64 / FINE as f64 / f64::from(self.table.hz())) as f32
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> EffectId {
        self.record.id()
    }

    /// The name of its class.
    pub fn name(&self) -> &'static str {
        self.profile().shape.name
    }

    /// The id of its template, from a catalog or from `with_template`.
    pub fn template(&self) -> Option<&'a str> {
        self.profile().kind.template()
    }

    /// What to call it on screen: the name of its look, or else its template, or else its class.
    pub fn title(&self) -> &'a str {
        self.profile().kind.title()
    }

    /// How it is shown.
    pub fn look(&self) -> &'a Look {
        self.profile().kind.look()
    }

    /// A readable name for this instance alone, the same in every run: its template or class,
    /// with `_` for white space, and its id, as in `Magic_Barrier_7`.
    pub fn label(&self) -> String {
        self.profile().kind.label(self.id().get())
    }

    /// Its holder.
    #[inline]
    pub fn entity(&self) -> W::Entity {
        self.record.entity
    }

    /// Who last applied it, or `None` once they have been despawned.
    #[inline]
    pub fn source(&self) -> Option<W::Entity> {
        self.table.store.source(&self.record).filter(|_| !self.is_gone())
    }

    /// Its count of stacks.
    #[inline]
    pub fn stacks(&self) -> u32 {
        if self.is_gone() { 0 } else { self.table.store.extra(&self.record).stacks }
    }

    /// Its fields, if it is an `X`. While one of its `&mut self` callbacks runs, these are the
    /// fields as they were before it.
    pub fn get<X: Fields + ?Sized>(&self) -> Option<&'a X> {
        if !self.profile().carries(Mark::of::<X>()) {
            return None;
        }
        let fields: &dyn Any = self.table.store.fields(&self.record);
        (self.table.classes[self.profile().column as usize].cast::<X>()?.shared)(fields)
    }

    /// Its fields whatever its class, for tools and logs.
    ///
    /// They print through the class's `Debug`, or else, with the feature `serde`, through its
    /// `Serialize`. A class with neither gives `None`.
    pub fn fields(&self) -> Option<Box<dyn Debug + 'a>> {
        if self.is_gone() {
            return None;
        }
        let class = self.table.classes[self.profile().column as usize];
        let fields: &dyn Any = self.table.store.fields(&self.record);
        #[cfg(feature = "serde")]
        if let (None, Some(write)) = (class.as_debug, class.codec.write) {
            return Some(Box::new(serde_fmt::to_debug(write(fields))));
        }
        Some(Box::new(class.as_debug?(fields)))
    }

    /// The table that it is in.
    pub fn effects(&self) -> &'a Effects<W> {
        self.table
    }

    /// Whole ticks since it was attached. A merge does not reset this. It wraps after 2^32.
    pub fn elapsed_ticks(&self) -> u32 {
        (self.timing().elapsed / FINE) as u32
    }

    /// Seconds since it was attached.
    pub fn elapsed_secs(&self) -> f32 {
        self.seconds(self.timing().elapsed)
    }

    /// The time that it has left, in ticks or turns, or `forever()`.
    pub fn remaining(&self) -> Span {
        self.table.store.left(&self.record).span()
    }

    /// Ticks until it expires, if its duration is in ticks or seconds.
    pub fn remaining_ticks(&self) -> Option<u32> {
        self.remaining().as_ticks()
    }

    /// Seconds until it expires, if its duration is in ticks or seconds.
    pub fn remaining_secs(&self) -> Option<f32> {
        self.table.store.left(&self.record).fine().map(|fine| self.seconds(fine))
    }

    /// Turns until it expires, if its duration is in turns.
    pub fn remaining_turns(&self) -> Option<u32> {
        self.remaining().as_turns()
    }

    /// From 1 when its duration last started down to 0, if it has a duration.
    pub fn fraction_left(&self) -> Option<f32> {
        let (left, total) = match self.table.store.left(&self.record) {
            Length::Forever => return None,
            Length::Fine(left) => (left, self.timing().end - self.timing().begun),
            Length::Turns(left, _) => {
                (left.into(), self.table.store.extra(&self.record).turns.total.into())
            }
        };
        Some((left as f64 / total.max(1) as f64) as f32)
    }

    /// Whether another effect of its holder suppresses one of its tags.
    ///
    /// It then stays listed and its timers run, but its locks, immunities, other tags, updates,
    /// pulses, hooks and modifiers rest. What it suppresses stays suppressed, so two effects that
    /// suppress each other both rest.
    pub fn is_suppressed(&self) -> bool {
        self.profile().is_resting()
    }

    /// How fast its timers run, with its holder's other effects counted. 0 is paused.
    pub fn time_scale(&self) -> f32 {
        (self.timing().rate as f64 / FINE as f64) as f32
    }

    /// Whether its timers, turns and updates stand still. Its tags, hooks and modifiers still count.
    pub fn is_paused(&self) -> bool {
        self.timing().rate == 0
    }

    /// The instances that keep it alive. There are several only after a merge.
    pub fn parents(&self) -> impl Iterator<Item = EffectId> + use<'a, W> {
        self.table.store.links.parents(self.id()).map(|(parent, _)| parent)
    }

    /// The instances that end with it.
    pub fn children(&self) -> impl Iterator<Item = EffectId> + use<'a, W> {
        self.table.store.links.children(self.id()).map(|(child, _)| child)
    }
}
