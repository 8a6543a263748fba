//! The view of one entity's effects.

use super::class::{ClassInfo, Listener};
use super::effects::Effects;
use super::instance::Instance;
use super::world::EffectWorld;
use crate::model::cold;
use crate::model::id::EffectId;
use crate::model::mark::Mark;
use crate::model::tag::{AnyActive, Fields, Frozen, MovementInputsDisabled, Select};
use crate::store::record::STARTED;
use crate::store::{Slot, lanes};
use smallvec::SmallVec;

/// A value that `#[modifier]` methods change. Derive it, and see [`On::modify`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a stat",
    note = "put `#[derive(Stat)]` on it"
)]
pub trait Stat: 'static {}

/// The effects of one entity, from [`Effects::on`].
///
/// `X` is a class, a tag, or `dyn Trait` for a `#[tag]` trait. Whatever returns instances returns
/// them in attach order. Unless it says so, no query allocates or slows down for instances that it
/// does not return.
pub struct On<'a, W: EffectWorld> {
    table: &'a Effects<W>,
    entity: W::Entity,
    counts: u64,
}

impl<W: EffectWorld> Clone for On<'_, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W: EffectWorld> Copy for On<'_, W> {}

/// A hook or modifier that is to run.
pub(crate) struct Turn<F: ?Sized + 'static> {
    pub(crate) listener: &'static Listener<F>,
    pub(crate) id: EffectId,
    pub(crate) slot: Slot,
    /// Its place among its class's.
    pub(crate) number: u8,
}

pub(crate) type Lineup<F> = SmallVec<[Turn<F>; 32]>;

impl<'a, W: EffectWorld> On<'a, W> {
    #[inline]
    pub(super) fn new(table: &'a Effects<W>, entity: W::Entity) -> Self {
        On { table, entity, counts: table.store.counts(entity) }
    }

    /// Whether any instance is an `X`.
    #[inline(always)]
    pub fn has<X: Select + ?Sized>(self) -> bool {
        let mark = Mark::of::<X>();
        match self.table.store.lanes.mask(mark) {
            Some(mask) => self.counts & mask != 0,
            None => {
                cold();
                match W::EFFECTS_ARE_LOOKED_UP {
                    true => self.table.has_without_lane(self.entity, mark),
                    false => self.table.store.any(self.entity, mark),
                }
            }
        }
    }

    /// The fields of the oldest `X`.
    pub fn get<X: Fields + ?Sized>(self) -> Option<&'a X> {
        self.first::<X>()?.get()
    }

    /// The oldest `X`.
    pub fn first<X: Select + ?Sized>(self) -> Option<Instance<'a, W>> {
        self.matching::<X>().next()
    }

    /// Every `X`.
    pub fn matching<X: Select + ?Sized>(
        self,
    ) -> impl Iterator<Item = Instance<'a, W>> + use<'a, W, X> {
        let slots = self.table.store.find(self.entity, Mark::of::<X>());
        slots.map(move |slot| Instance::at(self.table, slot))
    }

    /// The stacks of every `X`, added up.
    pub fn stacks<X: Select + ?Sized>(self) -> u32 {
        self.matching::<X>().fold(0, |sum, instance| sum.saturating_add(instance.stacks()))
    }

    /// Every instance, active or passive.
    pub fn iter(self) -> impl Iterator<Item = Instance<'a, W>> + use<'a, W> {
        self.table.store.on(self.entity).map(move |slot| Instance::at(self.table, slot))
    }

    /// The instances of the template with this id. This visits all the entity's instances.
    pub fn with_template(self, id: &str) -> impl Iterator<Item = Instance<'a, W>> {
        self.iter().filter(move |instance| instance.template() == Some(id))
    }

    /// What a HUD lists: the instances whose [`Look`](crate::Look) is visible, by its priority,
    /// higher first, and then in attach order. This allocates the list.
    pub fn for_display(self) -> Vec<Instance<'a, W>> {
        let mut shown: Vec<_> = self.iter().filter(|it| it.look().is_visible()).collect();
        shown.sort_by_key(|it| std::cmp::Reverse(it.look().priority()));
        shown
    }

    /// What is in the active slot.
    #[inline]
    pub fn active(self) -> Option<Instance<'a, W>> {
        if self.counts & lanes::ACTIVE == 0 { None } else { self.first::<AnyActive>() }
    }

    /// Whether any instance holds the [`Frozen`] lock.
    #[inline]
    pub fn is_frozen(self) -> bool {
        self.counts & lanes::FROZEN != 0
    }

    /// The instances that hold the [`Frozen`] lock.
    pub fn freeze_reasons(self) -> impl Iterator<Item = Instance<'a, W>> + use<'a, W> {
        self.matching::<Frozen>()
    }

    /// Whether any instance holds the [`MovementInputsDisabled`] lock.
    #[inline]
    pub fn movement_inputs_disabled(self) -> bool {
        self.counts & lanes::INPUTS_DISABLED != 0
    }

    /// The instances that hold the [`MovementInputsDisabled`] lock.
    pub fn input_reasons(self) -> impl Iterator<Item = Instance<'a, W>> + use<'a, W> {
        self.matching::<MovementInputsDisabled>()
    }

    /// Passes `base` through the entity's `#[modifier]`s of `S`, by priority and then in attach
    /// order. Nothing is stored, so nothing can drift. It allocates only past 32 modifiers.
    #[inline]
    pub fn modify<S: Stat>(self, mut base: S) -> S {
        let mark = Mark::of_value::<S>().modifying();
        if self.table.store.summary(self.entity) & mark.bit() != 0 {
            self.table.run_modifiers(self.entity, mark, &mut base);
        }
        base
    }
}

impl<W: EffectWorld> Effects<W> {
    /// An ECS inlines a system's closure into its loop only while the closure is small.
    #[inline(never)]
    fn has_without_lane(&self, entity: W::Entity, mark: Mark) -> bool {
        self.store.any(entity, mark)
    }

    #[inline(never)]
    fn run_modifiers(&self, entity: W::Entity, mark: Mark, value: &mut dyn std::any::Any) {
        let mut lineup = Lineup::new();
        self.line_up(entity, mark, 0, |class| &class.modifiers, &mut lineup);
        lineup.iter().for_each(|turn| (turn.listener.callback.run)(self, turn.slot, value));
    }

    /// Lists the entity's hooks on an event, of the instances whose `start` has returned.
    #[inline(always)]
    pub(crate) fn line_up_hooks(
        &self,
        entity: W::Entity,
        mark: Mark,
        lineup: &mut Lineup<super::class::RunHook<W>>,
    ) {
        self.line_up(entity, mark, STARTED, |class| &class.hooks, lineup);
    }

    /// Lists listeners by priority, then in attach order, then in the order they were written.
    #[inline(always)]
    fn line_up<F: ?Sized>(
        &self,
        entity: W::Entity,
        mark: Mark,
        flags: u64,
        listeners: impl Fn(&'static ClassInfo<W>) -> &'static [Listener<F>],
        lineup: &mut Lineup<F>,
    ) {
        let (mut sorted, mut last, mut found) = (true, i32::MIN, SmallVec::new());
        for &slot in self.store.listeners(entity, mark, &mut found) {
            let record = self.store.record(slot);
            for (number, listener) in listeners(self.class(slot)).iter().enumerate() {
                if listener.mark == mark && record.is(flags) {
                    sorted &= last <= listener.priority;
                    last = listener.priority;
                    lineup.push(Turn { listener, id: record.id(), slot, number: number as u8 });
                }
            }
        }
        if !sorted {
            lineup.sort_unstable_by_key(|turn| (turn.listener.priority, turn.id, turn.number));
        }
    }
}
