//! Rollback with bevy_ggrs.

use crate::plugin::{self, EffectSystems};
use crate::table::{Clock, EffectTable};
use crate::{mapping, mirror};
use bevy_app::{App, Plugin};
use bevy_ecs::entity::{EntityGeneration, EntityHashMap, EntityIndex};
use bevy_ecs::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, GgrsComponentSnapshots, LoadWorld, LoadWorldSystems,
    RollbackApp, RollbackDespawned, RollbackFrameRate, RollbackId, RollbackOrdered, SaveWorld,
    SaveWorldSystems,
};
use effect_core::Effects;

/// Takes the place of [`EffectsPlugin`](crate::EffectsPlugin) in a game that uses bevy_ggrs.
///
/// Effects tick around `GgrsSchedule` at the `RollbackFrameRate`, roll back, and count in the
/// checksum. Loading a snapshot runs no callback, and effects follow an entity that it spawns
/// again under a new id. `alpha` is always 1, since bevy_ggrs does not tell its overstep.
#[derive(Clone, Copy, Debug, Default)]
pub struct GgrsEffectsPlugin;

impl Plugin for GgrsEffectsPlugin {
    fn build(&self, app: &mut App) {
        let rate = |world: &World| {
            world.get_resource::<RollbackFrameRate>().copied().unwrap_or_default().0 as f64
        };
        plugin::install(app, Clock { rate, alpha: |_| 1.0 }, AdvanceWorld, AdvanceWorld);
        let tick = (
            AdvanceWorldSystems::DespawnConfirmed,
            EffectSystems::Update,
            AdvanceWorldSystems::Main,
            EffectSystems::LateUpdate,
            AdvanceWorldSystems::Last,
        );
        app.configure_sets(AdvanceWorld, tick.chain())
            .rollback_resource_with_clone::<EffectTable>()
            .init_resource::<Checksum>()
            .checksum_resource::<Checksum>(|checksum| checksum.0)
            .add_systems(SaveWorld, take_checksum.before(SaveWorldSystems::Checksum))
            .add_systems(LoadWorld, forget_future.before(LoadWorldSystems::EntityResurrect))
            .add_systems(LoadWorld, follow_entities.in_set(LoadWorldSystems::Mapping))
            .add_observer(|add: On<Add, RollbackDespawned>, mut commands: Commands| {
                mirror::queue_sync(&mut commands, add.entity);
            });
    }

    #[cfg(feature = "catalog")]
    fn finish(&self, app: &mut App) {
        crate::catalog::finish(app);
    }
}

/// `despawn_rollback` only hides an entity, and frees it at a moment that differs between peers.
#[inline]
pub(crate) fn is_hidden(world: &World, entity: Entity) -> bool {
    world.get::<RollbackDespawned>(entity).is_some()
}

/// A rollback despawns the entities that did not exist yet. Their effects did not either, so no
/// `end` may run.
fn forget_future(mut table: ResMut<EffectTable>) {
    table.effects = Effects::new(table.hz());
}

/// `RollbackEntityMap` is of no use here: when a frame is loaded a second time, it maps the entities
/// that the first load spawned from their new ids to their old.
fn follow_entities(world: &mut World, present: &mut QueryState<(Entity, &RollbackId)>) {
    let saved = world.resource::<GgrsComponentSnapshots<Entity>>().get();
    let moves = present.iter(world).filter_map(|(new, id)| Some((*saved.get(id)?, new)));
    let mut moves: EntityHashMap<Entity> = moves.filter(|(old, new)| old != new).collect();
    if !moves.is_empty() {
        mapping::map(world, &mut moves)
            .expect("each entity is spawned again under an id of its own");
    }
    plugin::follow(world);
}

#[derive(Resource, Default)]
struct Checksum(u64);

/// Ids differ between peers and between runs, so this sums a copy in which they are numbered anew.
fn take_checksum(
    world: &mut World,
    present: &mut QueryState<(Entity, &RollbackId)>,
    mut copy: Local<EffectTable>,
) {
    let ordered = world.resource::<RollbackOrdered>();
    let numbered = present.iter(world).map(|(entity, &id)| (entity, number(ordered.order(id), 0)));
    let mut numbers = Numbers(numbered.collect());

    // The copy stands in the world for a moment, since fields can be reached only through it.
    let table = EffectTable::of_mut(world);
    copy.clone_from(table);
    std::mem::swap(table, &mut copy);
    mapping::map(world, &mut numbers).expect("each entity has a number of its own");
    std::mem::swap(EffectTable::of_mut(world), &mut copy);
    world.resource_mut::<Checksum>().0 = copy.checksum();
}

/// Rollback entities by their order of spawning, and any others by their first mention.
struct Numbers(EntityHashMap<Entity>);

impl EntityMapper for Numbers {
    fn get_mapped(&mut self, entity: Entity) -> Entity {
        let next = number(self.0.len() as u64, 1);
        *self.0.entry(entity).or_insert(next)
    }

    fn set_mapped(&mut self, entity: Entity, number: Entity) {
        self.0.insert(entity, number);
    }
}

fn number(index: u64, series: u32) -> Entity {
    let index = u32::try_from(index).ok().and_then(EntityIndex::from_raw_u32);
    let index = index.expect("a session spawns fewer than 2^32 entities");
    Entity::from_index_and_generation(index, EntityGeneration::from_bits(series))
}
