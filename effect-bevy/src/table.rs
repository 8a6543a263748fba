//! The table as a resource, and the rate at which it ticks.

use crate::mirror::Mirrors;
use crate::world::BevyWorld;
use bevy_ecs::prelude::*;
use bevy_ecs::resource::IsResource;
use bevy_ecs::system::SystemParam;
use bevy_ecs::world::WorldId;
use bevy_time::{Fixed, Time};
use effect_core::Effects;
use std::cell::Cell;
use std::fmt;
use std::ops::Deref;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// The resource that holds every live effect. It dereferences to [`Effects`], for reading; changes
/// go through [`BevyWorld`] or [`EffectCommands`](crate::EffectCommands).
///
/// Inserting another, such as a clone, a loaded save or a new `default()`, replaces every effect
/// and runs no callback. Mirrored tags follow at once, or by the next tick if it was assigned.
#[derive(Resource)]
pub struct EffectTable {
    pub(crate) effects: Effects<BevyWorld>,
    /// A copy of the resource, from when the app was brought in line with this table. Assigning a
    /// table sets off no observer, so this is how the plugin notices.
    pub(crate) mirrors: Option<Mirrors>,
    /// Until its first use it has no rate of its own, since an app may set its time step after
    /// adding the plugin.
    unused: Option<Unused>,
}

/// Counts itself in [`UNUSED`] for as long as it lives.
struct Unused(());

/// How many unused tables there are, in any world. With none, [`begin`] need not look.
static UNUSED: AtomicUsize = AtomicUsize::new(0);

impl Unused {
    fn new() -> Self {
        UNUSED.fetch_add(1, Relaxed);
        Unused(())
    }
}

impl Clone for Unused {
    fn clone(&self) -> Self {
        Unused::new()
    }
}

impl Drop for Unused {
    fn drop(&mut self) {
        UNUSED.fetch_sub(1, Relaxed);
    }
}

impl EffectTable {
    #[inline(always)]
    pub(crate) fn of(world: &World) -> &Self {
        world.get(home(world)).unwrap_or_else(|| missing())
    }

    #[inline(always)]
    pub(crate) fn of_mut(world: &mut World) -> &mut Self {
        world.get_mut::<Self>(home(world)).unwrap_or_else(|| missing()).into_inner()
    }

    /// The world's mirrors, if it has been brought in line with this table.
    #[inline]
    pub(crate) fn mirrors_of(&self, world: &World) -> Option<&Mirrors> {
        self.mirrors.as_ref().filter(|mirrors| mirrors.world == world.id())
    }
}

thread_local! {
    /// The last answer of [`home`]. The world must stay a plain `World`, so it has no room for this.
    static HOME: Cell<Option<(WorldId, Entity)>> = const { Cell::new(None) };
}

/// The entity on which Bevy keeps the resource. It stays the same for the life of the world, and
/// knowing it saves a chain of dependent loads in `World::resource`.
#[inline(always)]
fn home(world: &World) -> Entity {
    match HOME.get() {
        Some((id, entity)) if id == world.id() => entity,
        _ => find_home(world),
    }
}

#[cold]
fn find_home(world: &World) -> Entity {
    let home = world.component_id::<EffectTable>().and_then(|id| world.resource_entities().get(id));
    let home = home.unwrap_or_else(|| missing());
    HOME.set(Some((world.id(), home)));
    home
}

#[cold]
fn missing() -> ! {
    panic!(
        "this world has no `EffectTable`; add `EffectsPlugin` to the app, and do not remove the \
         resource or take it with `resource_scope`"
    )
}

impl Default for EffectTable {
    fn default() -> Self {
        EffectTable { unused: Some(Unused::new()), ..Effects::default().into() }
    }
}

impl From<Effects<BevyWorld>> for EffectTable {
    fn from(effects: Effects<BevyWorld>) -> Self {
        EffectTable { effects, mirrors: None, unused: None }
    }
}

impl Clone for EffectTable {
    fn clone(&self) -> Self {
        EffectTable { unused: self.unused.clone(), ..self.effects.clone().into() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.effects.clone_from(&source.effects);
        (self.mirrors, self.unused) = (None, source.unused.clone());
    }
}

impl fmt::Debug for EffectTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.effects.fmt(f)
    }
}

impl Deref for EffectTable {
    type Target = Effects<BevyWorld>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.effects
    }
}

/// Reads effects in a system: `effects.on(entity).has::<Slow>()`, `.is_frozen()`, `.modify(base)`.
///
/// It dereferences to [`Effects`], and conflicts with what `Res<EffectTable>` would. In a
/// `SystemParam` of your own it is `EffectQuery<'w, 's>`, like a `Query`.
#[derive(SystemParam)]
pub struct EffectQuery<'w, 's> {
    // Not a `Res`, so that this is one plain reference. The compiler then knows that a system's
    // loop leaves the table alone, and reads its lanes once. Without `Option`, a missing table
    // would skip the system in silence.
    table: Option<Single<'w, 's, &'static EffectTable, With<IsResource>>>,
}

impl Deref for EffectQuery<'_, '_> {
    type Target = Effects<BevyWorld>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        self.table.as_deref().unwrap_or_else(|| missing())
    }
}

/// How the plugin learns the app's ticks per second, and where it is between two ticks.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Clock {
    pub(crate) rate: fn(&World) -> f64,
    pub(crate) alpha: fn(&World) -> f32,
}

impl Clock {
    pub(crate) const FIXED: Clock = Clock {
        rate: |world| 1.0 / fixed_time(world).timestep().as_secs_f64(),
        alpha: |world| fixed_time(world).overstep_fraction(),
    };

    pub(crate) fn rate(world: &World) -> f64 {
        (world.resource::<Clock>().rate)(world)
    }

    /// The nearest rate that a table can have.
    pub(crate) fn hz(world: &World) -> u32 {
        (Clock::rate(world).round() as u32).max(1)
    }
}

fn fixed_time(world: &World) -> Time<Fixed> {
    world.get_resource().copied().unwrap_or_default()
}

/// Lets readers of an unused table see the rate that it would get now.
pub(crate) fn preview_rate(world: &mut World) {
    let (hz, table) = (Clock::hz(world), EffectTable::of_mut(world));
    if table.unused.is_some() {
        table.effects = Effects::new(hz);
    }
}

/// Gives an unused table the app's rate for good.
#[inline]
pub(crate) fn begin(world: &mut World) {
    if UNUSED.load(Relaxed) > 0 {
        begin_if_unused(world);
    }
}

#[cold]
fn begin_if_unused(world: &mut World) {
    if EffectTable::of(world).unused.is_some() {
        // Inserted rather than overwritten, so that whatever follows the table hears of it.
        world.insert_resource(EffectTable::from(Effects::new(Clock::hz(world))));
    }
}

/// Warns, once for each new rate, if the table's seconds are not the app's.
pub(crate) fn check_rate(world: &World, hz: u32, checked: &mut (u32, f64)) {
    let rate = Clock::rate(world);
    // A `Duration` rounds 1/60 s to the nanosecond, and one made from an `f32` is coarser still.
    if std::mem::replace(checked, (hz, rate)) != (hz, rate)
        && (rate / f64::from(hz) - 1.0).abs() > 1e-4
    {
        log::warn!(
            "effects count {hz} ticks as a second, but the app runs {rate:.3} in a second; \
             choose a whole rate, and set it before any tick or command on effects"
        );
    }
}
