//! The plugin, its schedule, and what an app can ask of it.

use crate::locks::{Frozen, MovementInputsDisabled};
use crate::messages::{self, EffectMessage};
use crate::table::{self, Clock, EffectTable};
use crate::world::BevyWorld;
use crate::{draw, mapping, mirror};
use bevy_app::prelude::*;
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::world::DeferredWorld;
use effect_core::{Effect, EffectWorld, EffectsExt, Select};

/// Ticks effects around `FixedUpdate`, at the rate of `Time<Fixed>`, and draws them in `Update`.
///
/// The rate is read at the first tick, [command](crate::EffectCommands) or [`BevyWorld::from_mut`].
#[derive(Clone, Copy, Debug, Default)]
pub struct EffectsPlugin;

impl Plugin for EffectsPlugin {
    fn build(&self, app: &mut App) {
        install(app, Clock::FIXED, FixedPreUpdate, FixedPostUpdate);
    }

    #[cfg(feature = "catalog")]
    fn finish(&self, app: &mut App) {
        crate::catalog::finish(app);
    }
}

/// The plugin's systems. All of `FixedUpdate` lies between the first two, so gameplay systems need
/// no ordering against them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EffectSystems {
    /// Begins a tick with `update`s and due `periodic`s, in `FixedPreUpdate`. A run condition on
    /// this set pauses all effects.
    Update,
    /// Ends the tick, if one has begun, with `late_update`s and expiries, in `FixedPostUpdate`.
    LateUpdate,
    /// Runs every `draw`, in `Update`.
    Draw,
    /// Publishes the messages that have come since the last tick, in `PostUpdate`.
    Messages,
}

/// What an app can ask of the plugin, before or after adding it.
pub trait EffectApp {
    /// Keeps the tag `T` as a component on exactly the entities that carry it, so that queries can
    /// filter by it and observers can watch it. [`Frozen`] and [`MovementInputsDisabled`] always are.
    #[track_caller]
    fn mirror_tag<T: Select + Component + Default>(&mut self) -> &mut Self {
        self.mirror_tag_as::<T, T>()
    }

    /// Keeps the component `C` on exactly the entities that have an `X`: a class, a tag or
    /// `dyn Trait`. An insert or a removal that disagrees with the table is undone.
    ///
    /// # Panics
    /// If `C` already stands for another `X`.
    #[track_caller]
    fn mirror_tag_as<X: Select + ?Sized, C: Component + Default>(&mut self) -> &mut Self;

    /// Publishes the event log as [`EffectMessage`]s, after each half of a tick and once a frame.
    fn add_effect_messages(&mut self) -> &mut Self;

    /// Makes the entities in the fields of the effect `C` follow a rollback or a
    /// [`restore_effects`](BevyWorld::restore_effects), as holders and sources always do.
    fn map_effect_entities<C: Effect<BevyWorld> + MapEntities>(&mut self) -> &mut Self;
}

impl EffectApp for App {
    fn mirror_tag_as<X: Select + ?Sized, C: Component + Default>(&mut self) -> &mut Self {
        if mirror::add::<X, C>(self.world_mut(), |entity| _ = entity.insert(C::default())) {
            self.add_observer(|add: On<Add, C>, world: DeferredWorld| {
                mirror::guard::<X>(world, add.entity, true);
            })
            .add_observer(|remove: On<Remove, C>, world: DeferredWorld| {
                mirror::guard::<X>(world, remove.entity, false);
            });
        }
        self
    }

    fn add_effect_messages(&mut self) -> &mut Self {
        messages::record(self.add_message::<EffectMessage>().world_mut());
        self
    }

    fn map_effect_entities<C: Effect<BevyWorld> + MapEntities>(&mut self) -> &mut Self {
        mapping::add::<C>(self.world_mut());
        self
    }
}

/// Sets up an app whose ticks begin in the schedule `first` and end in `last`.
pub(crate) fn install(
    app: &mut App,
    clock: Clock,
    first: impl ScheduleLabel,
    last: impl ScheduleLabel,
) {
    assert!(
        !app.world().contains_resource::<Clock>(),
        "effects would tick twice; `GgrsEffectsPlugin` takes the place of `EffectsPlugin`"
    );
    #[cfg(feature = "catalog")]
    crate::catalog::announce(app);
    Frozen::mirror(app.world_mut());
    MovementInputsDisabled::mirror(app.world_mut());
    app.insert_resource(clock)
        .add_observer(|_: On<Insert, EffectTable>, mut commands: Commands| commands.queue(follow))
        .init_resource::<EffectTable>()
        .add_systems(PreStartup, table::preview_rate)
        .add_systems(PostStartup, table::preview_rate)
        .add_systems(first, begin_tick.in_set(EffectSystems::Update))
        .add_systems(last, end_tick.in_set(EffectSystems::LateUpdate))
        .add_systems(Update, draw::draw.in_set(EffectSystems::Draw))
        .add_systems(
            PostUpdate,
            messages::publish.run_if(messages::are_wanted).in_set(EffectSystems::Messages),
        );
}

/// Brings the app in line with a table that has just been put in place.
pub(crate) fn follow(world: &mut World) {
    table::preview_rate(world);
    messages::record(world);
    mirror::sync_all(world);
}

fn begin_tick(world: &mut World, mut checked: Local<(u32, f64)>) {
    let world = BevyWorld::from_mut(world);
    let table = EffectTable::of(world);
    let (hz, is_mid_tick) = (table.hz(), table.is_mid_tick());
    if table.mirrors_of(world).is_none() {
        follow(world);
    }
    // A save may have been made in the middle of a tick.
    if is_mid_tick {
        end_tick(world);
    }
    table::check_rate(world, hz, &mut checked);
    world.update_effects();
    world.flush();
    messages::publish(world);
}

fn end_tick(world: &mut World) {
    let world = BevyWorld::from_mut(world);
    if world.effects().is_mid_tick() {
        world.late_update_effects();
        world.flush();
        messages::publish(world);
    }
}
