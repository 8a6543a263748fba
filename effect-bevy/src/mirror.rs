//! Keeping entities and the table in step: mirrored tags go one way, and despawns the other.
//!
//! Everything goes through [`sync`], which looks only at how things are now. So it does not matter
//! how often it runs, or what prompted it.

use crate::table::EffectTable;
use crate::world::BevyWorld;
use bevy_ecs::component::ComponentId;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use effect_core::{EffectWorld, EffectsExt, On, Select};

/// On every entity that has held or applied an effect: Bevy reports a despawn only to components.
///
/// It is also added by cloning an entity, along with mirrored tags that the clone has no right to,
/// and removed by `clear` and `retain`, along with those that the entity should keep.
#[derive(Component, Clone)]
#[component(storage = "SparseSet", on_add = sync_soon, on_remove = sync_soon)]
struct Tracked;

fn sync_soon(mut world: DeferredWorld, context: HookContext) {
    queue_sync(&mut world.commands(), context.entity);
}

/// A component that stands for a tag.
#[derive(Clone, Copy)]
struct Mirror {
    component: ComponentId,
    is_wanted: fn(On<BevyWorld>) -> bool,
    insert: fn(&mut EntityWorldMut),
}

#[derive(Resource)]
struct Mirrors {
    tracked: ComponentId,
    tags: Vec<Mirror>,
}

impl FromWorld for Mirrors {
    fn from_world(world: &mut World) -> Self {
        Mirrors { tracked: world.register_component::<Tracked>(), tags: Vec::new() }
    }
}

impl Mirror {
    #[inline]
    fn is_stale(&self, on: On<BevyWorld>, entity: EntityRef) -> bool {
        (self.is_wanted)(on) != entity.contains_id(self.component)
    }
}

/// Keeps the component `C` on exactly the entities that have an `X`.
pub(crate) fn add<X: Select + ?Sized, C: Component + Default>(world: &mut World) {
    let component = world.register_component::<C>();
    let tags = &mut world.get_resource_or_init::<Mirrors>().into_inner().tags;
    tags.retain(|mirror| mirror.component != component);
    tags.push(Mirror {
        component,
        is_wanted: |on| on.has::<X>(),
        insert: |entity| _ = entity.insert(C::default()),
    });
    if world.contains_resource::<EffectTable>() {
        sync_all(world);
    }
}

/// Called from within the table's work, where an insert is not safe: it would run observers.
#[inline]
pub(crate) fn notice(world: &mut World, entity: Entity) {
    let (mirrors, on) = (world.resource::<Mirrors>(), EffectTable::of(world).on(entity));
    let is_right = world.get_entity(entity).is_ok_and(|entity| {
        entity.contains_id(mirrors.tracked)
            && !mirrors.tags.iter().any(|it| it.is_stale(on, entity))
    });
    if !is_right {
        queue_sync(&mut world.commands(), entity);
    }
}

pub(crate) fn queue_sync(commands: &mut Commands, entity: Entity) {
    commands.queue(move |world: &mut World| sync(world, entity));
}

/// Ends the effects of an entity that has gone, or puts right the components of one that has not.
fn sync(world: &mut World, entity: Entity) {
    let view = BevyWorld::from_ref(world);
    let Some(live) = world.get_entity(entity).ok().filter(|_| view.effect_entity_exists(entity))
    else {
        return BevyWorld::from_mut(world).despawn_with_effects(entity, |_| {});
    };
    let (mirrors, on) = (world.resource::<Mirrors>(), view.effects().on(entity));
    if !live.contains_id(mirrors.tracked) {
        // Its hook brings us back here.
        world.entity_mut(entity).insert(Tracked);
        return;
    }
    let mut stale = mirrors.tags.iter().filter(|mirror| mirror.is_stale(on, live));
    let (Some(&mirror), more) = (stale.next(), stale.next().is_some()) else { return };
    let mut live = world.entity_mut(entity);
    match live.contains_id(mirror.component) {
        true => _ = live.remove_by_id(mirror.component),
        false => (mirror.insert)(&mut live),
    }
    // An observer of that change may have done anything, so look again from the start.
    if more {
        sync(world, entity);
    }
}

/// Follows a table that has been replaced.
pub(crate) fn sync_all(world: &mut World) {
    let table = EffectTable::of(world);
    let named = table.iter().flat_map(|instance| [Some(instance.entity()), instance.source()]);
    let mut entities: Vec<_> = named.flatten().collect();
    // Through the archetypes, since a query would pass over disabled entities.
    let tracked = world.resource::<Mirrors>().tracked;
    let archetypes = world.archetypes().iter().filter(|archetype| archetype.contains(tracked));
    entities.extend(archetypes.flat_map(|archetype| archetype.entities()).map(|it| it.id()));
    entities.into_iter().for_each(|entity| sync(world, entity));
}
