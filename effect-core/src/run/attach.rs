//! From an effect and its options to a started instance.

use super::describe::{Effect, class_of};
use super::invoke::framed;
use super::operation::{operation, settle};
use super::plan::Plan;
use super::{hooks, merge, remove};
use crate::model::configure::{Configured, Overrides, SourceOf};
use crate::model::id::EffectId;
use crate::model::mark::Mark;
use crate::model::outcome::{Attached, Refusal};
use crate::model::span::{Length, Span};
use crate::model::spec::{Preset, Setting};
use crate::store::Slot;
use crate::store::column::Payload;
use crate::store::listing::Application;
use crate::store::record::STARTED;
use crate::table::bases::{Base, Bases};
use crate::table::calls::{FrameKind, Task};
use crate::table::class::ClassInfo;
use crate::table::effects::Effects;
use crate::table::log::Happened;
use crate::table::world::EffectWorld;
use std::num::NonZero;

/// All that an application says, before it is checked.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a, E> {
    pub(crate) base: Base,
    /// `None` is a source that is gone.
    pub(crate) source: Option<E>,
    pub(crate) overrides: &'a Overrides,
}

impl<W: EffectWorld> Effects<W> {
    #[inline(never)]
    fn base_of(
        &mut self,
        class: fn() -> &'static ClassInfo<W>,
        mark: Mark,
        active: bool,
        sample: &Payload,
    ) -> Base {
        let key = Bases::key(mark, active);
        self.bases
            .get(key)
            .unwrap_or_else(|| self.enrol(key, class(), &class().preset, active, sample))
    }

    #[cold]
    pub(super) fn enrol(
        &mut self,
        key: u64,
        class: &'static ClassInfo<W>,
        preset: &Preset,
        active: bool,
        sample: &Payload,
    ) -> Base {
        let column = self.column_of(class, sample);
        let base = self.base(column, preset, active);
        self.bases.insert(key, base);
        base
    }

    /// Checks a request. The application is returned even when refused, for the report.
    #[inline(always)]
    pub(super) fn prepare(
        &mut self,
        entity: W::Entity,
        Request { base, source, overrides }: Request<W::Entity>,
    ) -> (Application<W::Entity>, Result<(), Refusal>) {
        let mut new = Application {
            entity,
            source,
            profile: base.profile,
            duration: Length::Forever,
            stacks: overrides.stacks.unwrap_or(base.stacks),
            parent: overrides.parent,
            aura: false,
        };
        if let Some(settings) = &overrides.settings {
            new.profile = self.vary_all(new.profile, settings);
        }
        let verdict = match new.stacks {
            0 => Err(Refusal::ZeroStacks),
            _ => self.give_duration(&mut new, overrides.duration.unwrap_or(base.duration)),
        };
        (new, verdict)
    }

    #[inline(never)]
    fn vary_all(&mut self, profile: u32, settings: &[Setting]) -> u32 {
        settings.iter().fold(profile, |profile, setting| self.store.vary(profile, setting))
    }

    #[inline(always)]
    pub(super) fn give_duration(
        &mut self,
        new: &mut Application<W::Entity>,
        duration: Span,
    ) -> Result<(), Refusal> {
        let duration = duration.duration(self.store.hz).map_err(Refusal::BadDuration)?;
        if duration.clock() != new.duration.clock() {
            new.profile = self.vary_all(new.profile, &[Setting::Clock(duration.clock())]);
        }
        new.duration = duration;
        Ok(())
    }

    #[inline(always)]
    fn note_start(&mut self, slot: Slot) {
        if self.is_logging() {
            self.note(slot, Happened::Started);
            self.note(slot, Happened::StacksChanged { from: 0, to: self.store.stacks(slot) });
        }
    }

    #[cold]
    pub(super) fn refuse(&mut self, new: &Application<W::Entity>, refusal: Refusal) -> Attached {
        self.note_refusal(new.profile, new.entity, new.source, None, refusal);
        Attached::Refused(refusal)
    }
}

pub(crate) fn attach<W: EffectWorld>(
    world: &mut W,
    entity: W::Entity,
    request: Request<W::Entity>,
    payload: &mut Payload,
) -> Attached {
    let (new, verdict) = world.effects_mut().prepare(entity, request);
    if let (Ok(()), None, Some(source)) = (verdict, new.parent, new.source) {
        let plain = Plain { profile: new.profile, ticks: new.duration.ticks(), stacks: new.stacks };
        if let Some(id) = start_unopposed(world, entity, source, payload, |_| Some(plain)) {
            return Attached::Started(id);
        }
    }
    apply(world, new, verdict, payload)
}

#[inline(always)]
pub(super) fn attach_class<W: EffectWorld, C: Effect<W>, S: SourceOf<W::Entity>>(
    world: &mut W,
    entity: W::Entity,
    effect: Configured<C, S>,
    active: bool,
) -> Attached {
    let Configured { effect, source, overrides } = effect;
    let mut fields = Some(effect);
    let payload = &mut Payload::Take(&mut fields);
    let key = Bases::key(Mark::of::<C>(), active);
    attach_keyed(world, entity, key, source, overrides, payload, |table, payload| {
        table.base_of(class_of::<W, C>, Mark::of::<C>(), active, payload)
    })
}

/// An effect that is given no option but a duration and a source tries the shortcut first.
#[inline(always)]
pub(super) fn attach_keyed<W: EffectWorld>(
    world: &mut W,
    entity: W::Entity,
    key: u64,
    source: impl SourceOf<W::Entity>,
    overrides: Overrides,
    payload: &mut Payload,
    base: impl FnOnce(&mut Effects<W>, &Payload) -> Base,
) -> Attached {
    world.flush_effect_commands();
    if let Overrides { stacks: None, parent: None, settings: None, duration } = &overrides {
        let ticks = match duration.map(|span| span.duration(world.effects().hz())) {
            None => Some(None),
            Some(length) => length.ok().and_then(|length| NonZero::new(length.ticks())).map(Some),
        };
        let start = |ticks| shortcut(world, entity, &source, key, ticks, payload);
        if let Some(id) = ticks.and_then(start) {
            return Attached::Started(EffectId(id.get()));
        }
    }
    let base = base(world.effects_mut(), payload);
    let overrides = { overrides };
    attach(
        world,
        entity,
        Request { base, source: source.entity(entity), overrides: &overrides },
        payload,
    )
}

#[inline(never)]
fn shortcut<W: EffectWorld>(
    world: &mut W,
    entity: W::Entity,
    source: &impl SourceOf<W::Entity>,
    key: u64,
    ticks: Option<NonZero<u32>>,
    payload: &mut Payload,
) -> Option<NonZero<u64>> {
    let source = source.entity(entity)?;
    let id = start_unopposed(world, entity, source, payload, |bases| {
        let (profile, own_ticks) = bases.shortcut(key).or_else(|| bases.slow_shortcut(key))?;
        Some(Plain { profile, ticks: ticks.map_or(own_ticks, NonZero::get), stacks: 1 })
    });
    NonZero::new(id?.0)
}

/// An application with no parent, for `ticks` ticks, or for ever at 0.
#[derive(Clone, Copy)]
struct Plain {
    profile: u32,
    ticks: u32,
    stacks: u32,
}

/// What [`apply`] comes to when nothing stands in the way and nobody is listening.
#[inline(always)]
fn start_unopposed<W: EffectWorld>(
    world: &mut W,
    entity: W::Entity,
    source: W::Entity,
    payload: &mut Payload,
    new: impl FnOnce(&mut Bases) -> Option<Plain>,
) -> Option<EffectId> {
    let is_sourced = source != entity;
    if !world.effect_entity_exists(entity) || (is_sourced && !world.effect_entity_exists(source)) {
        return None;
    }
    let table = world.effects_mut();
    let Plain { profile, ticks, stacks } = new(&mut table.bases)?;
    if !table.calls.is_calm() || (is_sourced && table.watches(source)) {
        return None;
    }
    let (id, slot, has_start) = table.store.list_unopposed(entity, profile, ticks, payload)?;
    if stacks != 1 {
        table.store.extra_mut(slot).stacks = stacks;
    }
    let mut news = [table.news_of_start(slot, entity), None];
    if is_sourced {
        table.store.set_source(slot, Some(source));
        news[1] = table.store.new_source(slot);
    }
    table.note_start(slot);
    if has_start {
        tell_world(world, news);
        operation(world, |world| start_and_count(world, slot, source, stacks));
    } else {
        table.calls.count_operation();
        let is_calm = table.calls.is_calm();
        tell_world(world, news);
        if !is_calm {
            settle(world);
        }
    }
    Some(id)
}

/// Nobody was listening before `start`, but it may attach someone who does.
#[inline(always)]
fn start_and_count<W: EffectWorld>(world: &mut W, slot: Slot, source: W::Entity, stacks: u32) {
    if start(world, slot).watched {
        framed(world, slot, FrameKind::Opening, |world| {
            hooks::received(world, slot, Some(source), stacks);
            announce_count(world, slot, 0, stacks);
        });
    }
}

#[inline(always)]
fn tell_world<W: EffectWorld>(world: &mut W, [holder, source]: [Option<W::Entity>; 2]) {
    holder.into_iter().for_each(|holder| world.on_effects_changed(holder));
    source.into_iter().for_each(|source| world.on_effects_changed(source));
}

#[inline(never)]
pub(super) fn apply<W: EffectWorld>(
    world: &mut W,
    mut new: Application<W::Entity>,
    verdict: Result<(), Refusal>,
    payload: &mut Payload,
) -> Attached {
    operation(world, |world| match verdict.and_then(|()| negotiate(world, &mut new)) {
        Err(refusal) => world.effects_mut().refuse(&new, refusal),
        Ok(Some(live)) => merge::merge(world, live, &new, payload),
        Ok(None) => open(world, &new, payload),
    })
}

/// Lets hooks have their say and ends rivals. Returns the instance to merge into, if any.
#[inline(always)]
fn negotiate<W: EffectWorld>(
    world: &mut W,
    new: &mut Application<W::Entity>,
) -> Result<Option<Slot>, Refusal> {
    new.source = new.source.filter(|&source| world.effect_entity_exists(source));
    if !world.effect_entity_exists(new.entity) {
        return Err(Refusal::Despawning);
    }
    let mut table = world.effects_mut();
    table.store.profiles[new.profile].refusal.map_or(Ok(()), Err)?;
    table.calls.charge()?;
    let mut offered = !table.is_watched(new);
    loop {
        match table.plan(new)? {
            _ if !offered => {
                hooks::offer(world, new)?;
                offered = true;
            }
            Plan::Start => return Ok(None),
            Plan::Merge(live) => return Ok(Some(live)),
            Plan::Oust(rival, why) => {
                remove::end(world, rival, why);
                settle(world);
            }
        }
        table = world.effects_mut();
    }
}

fn open<W: EffectWorld>(
    world: &mut W,
    new: &Application<W::Entity>,
    payload: &mut Payload,
) -> Attached {
    let table = world.effects_mut();
    let (id, slot) = table.store.list(new, payload);
    table.meet_neighbours(slot);
    let stacks = table.store.stacks(slot);
    table.note_start(slot);
    let waits = table.follows_waiting_end(slot);
    if waits {
        table.wait(slot, Task::Start);
    }
    let is_silent = !table.watched && !table.store.profile(slot).has_start;
    if is_silent && !waits {
        table.store.record_mut(slot).set(STARTED);
    }
    let news = [table.news_of_start(slot, new.entity), table.store.new_source(slot)];
    tell_world(world, news);
    if !is_silent {
        announce(world, slot, new, (0, stacks), |world| {
            if !waits {
                start(world, slot);
            }
        });
    }
    Attached::Started(id)
}

/// Raises the events of an application that changed something, around its `start` or `reapply`.
#[inline(always)]
pub(super) fn announce<W: EffectWorld>(
    world: &mut W,
    slot: Slot,
    new: &Application<W::Entity>,
    (from, to): (u32, u32),
    callback: impl FnOnce(&mut W),
) {
    framed(world, slot, FrameKind::Opening, |world| {
        hooks::inflicted(world, slot, new);
        callback(world);
        hooks::received(world, slot, new.source, new.stacks);
        announce_count(world, slot, from, to);
    });
}

/// The last thing in an opening frame. From here on, changes of the count need not wait for it.
#[inline(always)]
fn announce_count<W: EffectWorld>(world: &mut W, slot: Slot, from: u32, to: u32) {
    if from != to {
        let calls = &mut world.effects_mut().calls;
        calls.frames[calls.depth - 1].kind = FrameKind::Other;
        hooks::stacks_changed(world, slot, from, to, None);
    }
}

#[inline(always)]
pub(super) fn start<W: EffectWorld>(world: &mut W, slot: Slot) -> &mut Effects<W> {
    let table = world.effects_mut();
    // A panic in the events of a merge leaves `start` waiting even if it is running.
    let start = table.class(slot).start.as_ref().filter(|_| !table.store.record(slot).is(STARTED));
    let table = match start.map(|start| (start, table.call(slot, FrameKind::Start, start.writes))) {
        Some((start, call)) => (start.run)(world, call),
        None => world.effects_mut(),
    };
    table.store.record_mut(slot).set(STARTED);
    table
}
