//! The table.

use super::bases::{Base, Bases};
use super::calls::Calls;
use super::class::ClassInfo;
use super::instance::Instance;
use super::interest::Interest;
use super::log::{Happened, LogEntry};
use super::on::On;
use super::world::EffectWorld;
use crate::model::Map;
use crate::model::id::EffectId;
use crate::model::mark::Mark;
use crate::model::outcome::Refusal;
use crate::model::span::Length;
use crate::model::spec::{Preset, Setting};
use crate::store::column::Payload;
use crate::store::{Slot, Store};

/// Every live effect of one world.
///
/// Read it directly; change it through the world, with the methods of
/// [`EffectsExt`](crate::EffectsExt). A clone is a complete snapshot, and `clone_from` reuses its
/// target's memory. Memory and clone time follow the number of live instances.
///
/// `Debug` prints who has what, for how long, and why they are locked.
///
/// # Panics
/// Cloning panics inside a callback, where the table is only half of the truth.
pub struct Effects<W: EffectWorld> {
    pub(crate) store: Store<W::Entity>,
    pub(crate) dt: f32,
    /// The class of each column.
    pub(crate) classes: Vec<&'static ClassInfo<W>>,
    columns: Map<Mark, u32>,
    pub(crate) bases: Bases,
    /// Some class here has a hook on a built-in event.
    pub(crate) watched: bool,
    pub(crate) calls: Calls<W>,
    log: Option<Vec<LogEntry<W::Entity>>>,
    pub(super) interest: Interest,
}

impl<W: EffectWorld> Effects<W> {
    /// An empty table that ticks `hz` times a second. The default is 32.
    ///
    /// # Panics
    /// If `hz` is zero.
    pub fn new(hz: u32) -> Self {
        assert!(hz > 0, "the tick rate must be at least 1 Hz");
        Self::around(Store::new(hz, 0, false, 1))
    }

    /// A table around a store that has no columns yet.
    pub(crate) fn around(store: Store<W::Entity>) -> Self {
        // If this replaces a table inside an `update`, that stops the sweep, which then reports it.
        let mut calls = Calls::new();
        calls.alert();
        Effects {
            dt: 1.0 / store.hz as f32,
            store,
            classes: Vec::new(),
            columns: Map::default(),
            bases: Bases::new(),
            watched: false,
            calls,
            log: None,
            interest: Interest::default(),
        }
    }

    /// Ticks in a second.
    pub fn hz(&self) -> u32 {
        self.store.hz
    }

    /// Seconds in a tick.
    #[inline]
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// How many ticks have begun: 0 at first, and 1 during and after the first tick.
    #[inline]
    pub fn current_tick(&self) -> u64 {
        self.store.now
    }

    /// Whether [`update_effects`](crate::EffectsExt::update_effects) has begun a tick that
    /// [`late_update_effects`](crate::EffectsExt::late_update_effects) has yet to end.
    pub fn is_mid_tick(&self) -> bool {
        self.store.mid_tick
    }

    /// How many instances are live.
    pub fn len(&self) -> usize {
        self.store.len
    }

    /// Whether no instance is live.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The effects of one entity. This takes constant time, and any key will do.
    #[inline]
    pub fn on(&self, entity: W::Entity) -> On<'_, W> {
        On::new(self, entity)
    }

    /// The instance, if it is still live.
    pub fn instance(&self, id: EffectId) -> Option<Instance<'_, W>> {
        self.store.listed(id).map(|slot| Instance::at(self, slot))
    }

    /// Every live instance, in attach order.
    pub fn iter(&self) -> impl Iterator<Item = Instance<'_, W>> {
        self.store.slots().map(|slot| Instance::at(self, slot))
    }

    /// Every entity that holds an effect, in the order of their oldest effects.
    pub fn entities(&self) -> impl Iterator<Item = W::Entity> {
        let store = &self.store;
        let entities = store.slots().map(|slot| (slot, store.record(slot).entity));
        entities.filter_map(|(slot, entity)| (store.on(entity).next()? == slot).then_some(entity))
    }

    /// Turns the event log on or off. Turning it off discards what has not been drained.
    ///
    /// The log grows until it is drained, and is no part of a clone, save or checksum: a clone
    /// starts with it off, and `clone_from` leaves its target's log as it was.
    pub fn record_events(&mut self, on: bool) {
        self.log = on.then(|| self.log.take().unwrap_or_default());
    }

    /// Takes the entries of the event log, oldest first.
    pub fn drain_events(&mut self) -> impl Iterator<Item = LogEntry<W::Entity>> {
        self.log.as_mut().map(|log| log.drain(..)).into_iter().flatten()
    }

    #[inline]
    pub(crate) fn class(&self, slot: Slot) -> &'static ClassInfo<W> {
        self.classes[self.store.profile(slot).column as usize]
    }

    /// The column of a class, made if need be.
    pub(crate) fn column_of(&mut self, class: &'static ClassInfo<W>, sample: &Payload) -> u32 {
        *self.columns.entry(class.shape.mark).or_insert_with(|| {
            let values = (class.new_values)(sample);
            self.classes.push(class);
            self.watched |= class.shape.listens.contains(&Mark::WATCHES);
            self.store.columns.add(&class.shape, values)
        })
    }

    /// Makes a preset ready to use. `active` overrides the slot that the preset names.
    #[inline]
    pub(crate) fn base(&mut self, column: u32, preset: &Preset, active: bool) -> Base {
        let mut profile = self.store.profile_of(column, &preset.spec);
        if active != preset.spec.active || preset.spec.priority != 0 {
            profile = self.store.vary(profile, &Setting::Active(active));
        }
        let duration = preset.duration.duration(self.hz()).map_or(preset.duration, Length::span);
        Base { profile, stacks: preset.stacks, duration }
    }

    /// Does the store's chores, or notes that they are due if slots are in use.
    pub(crate) fn tidy(&mut self) {
        self.calls.untidy = self.calls.is_busy();
        if self.calls.untidy {
            return;
        }
        let rebuilt = self.store.tidy(&mut self.calls.census);
        if rebuilt {
            self.bases.clear();
        }
        if rebuilt || self.calls.scratch_capacity() > 16 * self.len() + 4096 {
            self.calls = Calls::new();
        }
    }

    /// Panics if a callback is running. `doing` completes "cannot ... inside a callback".
    #[inline]
    #[track_caller]
    pub(crate) fn assert_outside_callbacks(&self, doing: &str) {
        assert!(
            !self.calls.is_busy(),
            "cannot {doing} inside an effect's callback or a despawn closure; \
             do it from the game's own loop"
        );
    }

    /// Panics unless the store is the whole truth, as a snapshot or a save needs it to be.
    #[track_caller]
    pub(crate) fn assert_at_rest(&self, doing: &str) {
        self.assert_outside_callbacks(doing);
        assert!(
            !self.calls.has_unfinished(),
            "cannot {doing} while callbacks that a panic left waiting have not run; \
             tick once, or attach or remove anything, first"
        );
    }

    #[inline]
    pub(crate) fn is_logging(&self) -> bool {
        self.log.is_some()
    }

    /// Logs what happened to an instance.
    #[inline]
    pub(crate) fn note(&mut self, slot: Slot, what: Happened) {
        if self.is_logging() {
            self.note_instance(slot, what);
        }
    }

    #[inline(never)]
    fn note_instance(&mut self, slot: Slot, what: Happened) {
        let record = self.store.record(slot);
        let (entity, source) = (record.entity, self.store.source(record));
        self.write(record.profile, entity, source, Some(record.id()), what);
    }

    fn write(
        &mut self,
        profile: u32,
        entity: W::Entity,
        source: Option<W::Entity>,
        id: Option<EffectId>,
        what: Happened,
    ) {
        if let Some(log) = &mut self.log {
            let kind = self.store.profiles[profile].kind.clone();
            log.push(LogEntry { tick: self.store.now, entity, source, id, what, kind });
        }
    }

    /// Reports that an application, or a change to the instance `id`, was refused.
    #[cold]
    pub(crate) fn note_refusal(
        &mut self,
        profile: u32,
        entity: W::Entity,
        source: Option<W::Entity>,
        id: Option<EffectId>,
        refusal: Refusal,
    ) {
        if refusal.is_mistake() {
            let kind = &self.store.profiles[profile].kind;
            log::error!("{kind:?} on entity {entity:?} was refused: {refusal}");
        }
        self.write(profile, entity, source, id, Happened::Refused(refusal));
    }
}

impl<W: EffectWorld> Default for Effects<W> {
    fn default() -> Self {
        Self::new(32)
    }
}

impl<W: EffectWorld> Clone for Effects<W> {
    #[track_caller]
    fn clone(&self) -> Self {
        self.assert_at_rest("clone the table");
        Effects {
            classes: self.classes.clone(),
            columns: self.columns.clone(),
            bases: self.bases.clone(),
            watched: self.watched,
            ..Self::around(self.store.clone())
        }
    }

    #[track_caller]
    fn clone_from(&mut self, source: &Self) {
        source.assert_at_rest("clone the table");
        self.assert_outside_callbacks("overwrite the table with a clone");
        self.store.clone_from(&source.store);
        self.classes.clone_from(&source.classes);
        self.columns.clone_from(&source.columns);
        self.bases.clone_from(&source.bases);
        (self.dt, self.watched) = (source.dt, source.watched);
        if self.calls.has_unfinished() {
            self.calls = Calls::new();
        }
    }
}
