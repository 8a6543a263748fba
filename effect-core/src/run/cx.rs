//! The handle through which an instance is changed.

use super::operation::operation;
use super::{merge, remove, tick};
use crate::model::id::EffectId;
use crate::model::mark::Mark;
use crate::model::outcome::{Change, End, Refusal};
use crate::model::span::IntoSpan;
use crate::model::spec::{Setting, rate_of};
use crate::model::tag::{Fields, UnitTag};
use crate::store::Slot;
use crate::table::instance::Instance;
use crate::table::world::EffectWorld;

/// The world, and one instance in it to read or change.
///
/// Callbacks are given one, and [`effect_mut`](crate::EffectsExt::effect_mut) makes one from an
/// id. Once the instance has ended, its methods change nothing, so there is never a need to
/// return early.
pub struct Cx<'a, W: EffectWorld> {
    /// The game. Attach, remove, run hooks and despawn through it, on any entity.
    pub world: &'a mut W,
    /// The holder of the effect.
    pub entity: W::Entity,
    /// Seconds in a tick. In `update` and `late_update` it follows the instance's time scale.
    pub dt: f32,
    target: Target,
}

#[derive(Clone, Copy)]
enum Target {
    /// A slot is not reused while a callback of its instance runs.
    Running(Slot),
    Named(EffectId),
}

impl<'a, W: EffectWorld> Cx<'a, W> {
    #[inline(always)]
    pub(super) fn inside(world: &'a mut W, entity: W::Entity, slot: Slot, dt: f32) -> Self {
        Cx { world, entity, dt, target: Target::Running(slot) }
    }

    pub(super) fn outside(world: &'a mut W, id: EffectId) -> Option<Self> {
        let (entity, dt) = (world.effects().instance(id)?.entity(), world.effects().dt());
        Some(Cx { world, entity, dt, target: Target::Named(id) })
    }

    fn live(&self) -> Option<Slot> {
        let store = &self.world.effects().store;
        match self.target {
            Target::Running(slot) => store.record(slot).is_listed().then_some(slot),
            Target::Named(id) => store.listed(id),
        }
    }

    fn change(&mut self, body: impl FnOnce(&mut W, Slot) -> Result<(), Refusal>) -> Change {
        self.world.flush_effect_commands();
        let Some(slot) = self.live() else { return Change::Refused(Refusal::Gone) };
        operation(self.world, |world| match body(world, slot) {
            Ok(()) => Change::Made,
            Err(refusal) => {
                world.effects_mut().refuse_change(slot, refusal);
                Change::Refused(refusal)
            }
        })
    }

    fn always(&mut self, body: impl FnOnce(&mut W, Slot)) {
        self.world.flush_effect_commands();
        if let Some(slot) = self.live() {
            operation(self.world, |world| body(world, slot));
        }
    }

    /// The instance. Inside its own callbacks, `end` included, it reads as it last was. From
    /// outside, one that has ended has only its id and entity.
    #[inline]
    pub fn instance(&self) -> Instance<'_, W> {
        let table = self.world.effects();
        match self.target {
            Target::Running(slot) => Instance::at(table, slot),
            Target::Named(id) => {
                table.instance(id).unwrap_or(Instance::gone(table, id, self.entity))
            }
        }
    }

    /// The instance's id.
    #[inline]
    pub fn id(&self) -> EffectId {
        self.instance().id()
    }

    /// Who last applied the instance, or `None` once they have been despawned.
    #[inline]
    pub fn source(&self) -> Option<W::Entity> {
        self.instance().source()
    }

    /// The instance's count of stacks.
    #[inline]
    pub fn stacks(&self) -> u32 {
        self.instance().stacks()
    }

    /// Whether the instance is still listed. It is not in `end`, nor after its removal.
    pub fn is_live(&self) -> bool {
        self.live().is_some()
    }

    /// The instance's fields, if it is a live `X`. This is `None` while one of its `&mut self`
    /// callbacks runs, since that callback's copy will be written back over them.
    pub fn get_mut<X: Fields + ?Sized>(&mut self) -> Option<&mut X> {
        let slot = self.live()?;
        let table = self.world.effects_mut();
        let copied = table.calls.running().iter().any(|frame| frame.slot == slot && frame.writes);
        if copied || !table.store.profile(slot).carries(Mark::of::<X>()) {
            return None;
        }
        table.calls.alert();
        (table.class(slot).cast::<X>()?.unique)(table.store.fields_mut(slot))
    }

    /// Ends the instance naturally, as [`End::Finished`].
    pub fn finish(&mut self) {
        self.always(|world, slot| remove::end(world, slot, End::Finished));
    }

    /// Interrupts the instance, as [`End::Removed`].
    pub fn remove(&mut self) {
        self.always(|world, slot| remove::end(world, slot, End::Removed));
    }

    /// Starts the timer again from now. Pulses keep their phase.
    pub fn set_duration(&mut self, duration: impl IntoSpan) -> Change {
        let duration = duration.into_span();
        self.change(|world, slot| {
            let store = &mut world.effects_mut().store;
            store.set_left(slot, duration.duration(store.hz).map_err(Refusal::BadDuration)?);
            Ok(())
        })
    }

    /// Sets the count exactly: no rule, cap or application hook has a say. Zero ends the instance
    /// as [`End::Removed`].
    pub fn set_stacks(&mut self, stacks: u32) {
        self.always(|world, slot| merge::set_stacks(world, slot, stacks, End::Removed));
    }

    /// Gives the instance a tag, and those it implies, until it ends. This is refused if the
    /// holder is immune to one that the instance does not carry yet.
    pub fn add_tag<X: UnitTag>(&mut self) -> Change {
        let setting = Setting::Tag(X::tag_ref());
        self.change(|world, slot| {
            let table = world.effects_mut();
            let record = *table.store.record(slot);
            let tagged = table.store.vary(record.profile, &setting);
            let [old, new] =
                [record.profile, tagged].map(|it| table.store.profiles[it].kind.tags());
            table.check_immunity(
                record.entity,
                new.iter().copied().filter(|it| !old.contains(it)),
            )?;
            table.store.change(slot, &setting);
            table.meet_neighbours(slot);
            world.on_effects_changed(record.entity);
            Ok(())
        })
    }

    /// Makes the next pulse come one whole period from now.
    pub fn restart_period(&mut self) {
        self.always(|world, slot| world.effects_mut().store.restart_period(slot));
    }

    /// Runs `periodic` once more, and moves no timer. From one of the instance's own callbacks,
    /// it runs when that returns.
    pub fn retrigger(&mut self) -> Change {
        self.change(|world, slot| {
            let table = world.effects_mut();
            table.class(slot).periodic.as_ref().ok_or(Refusal::NoPeriodic)?;
            table.calls.charge()?;
            tick::pulse(world, slot);
            Ok(())
        })
    }

    /// Stops the instance's timers, turns and updates from the next tick on. Its tags, hooks and
    /// modifiers still count.
    pub fn pause(&mut self) {
        self.set_paused(true);
    }

    /// Undoes [`pause`](Self::pause). No time, and no part of a period, has been lost.
    pub fn resume(&mut self) {
        self.set_paused(false);
    }

    fn set_paused(&mut self, paused: bool) {
        self.always(|world, slot| {
            world.effects_mut().store.set_pace(slot, |it| it.paused = paused)
        });
    }

    /// Sets how fast the instance's own timers run from the next tick on: at 2.0 it pulses twice as
    /// often and ends in half the time.
    pub fn set_time_scale(&mut self, scale: impl Into<f64>) -> Change {
        let rate = rate_of(scale.into());
        self.change(|world, slot| {
            let rate = rate?;
            world.effects_mut().store.set_pace(slot, |timing| timing.own_rate = rate);
            Ok(())
        })
    }
}
