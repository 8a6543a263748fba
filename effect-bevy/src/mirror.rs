//! Keeping entities and the table in step: mirrored tags go one way, and despawns the other.
//!
//! Everything goes through [`sync`], which looks only at how things are now. So it does not matter
//! how often it runs, or what prompted it.

use crate::table::EffectTable;
use crate::world::BevyWorld;
use bevy_ecs::component::ComponentId;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::{DeferredWorld, WorldId};
use effect_core::{EffectWorld, Effects, EffectsExt, On, Select};
use std::any::{TypeId, type_name};
use std::hint::select_unpredictable;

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
    selects: TypeId,
    is_wanted: fn(On<BevyWorld>) -> bool,
    insert: fn(&mut EntityWorldMut),
    /// Asks a table to tell of changes to the tag.
    ask: fn(&mut Effects<BevyWorld>),
}

#[derive(Resource, Clone)]
pub(crate) struct Mirrors {
    /// The one in which these component ids hold.
    pub(crate) world: WorldId,
    tracked: ComponentId,
    tags: Vec<Mirror>,
}

impl FromWorld for Mirrors {
    fn from_world(world: &mut World) -> Self {
        Mirrors {
            world: world.id(),
            tracked: world.register_component::<Tracked>(),
            tags: Vec::new(),
        }
    }
}

/// Keeps the component `C` on exactly the entities that have an `X`. Returns whether that is new.
#[track_caller]
pub(crate) fn add<X: Select + ?Sized, C: Component>(
    world: &mut World,
    insert: fn(&mut EntityWorldMut),
) -> bool {
    let (component, selects) = (world.register_component::<C>(), X::selects());
    let tags = &mut world.get_resource_or_init::<Mirrors>().into_inner().tags;
    if let Some(earlier) = tags.iter().find(|mirror| mirror.component == component) {
        assert!(
            earlier.selects == selects,
            "`{}` already mirrors something other than `{}`; give both a tag, and mirror that",
            type_name::<C>(),
            type_name::<X>(),
        );
        return false;
    }
    let (is_wanted, ask) = (|on: On<_>| on.has::<X>(), Effects::mirror_only::<X>);
    tags.push(Mirror { component, selects, is_wanted, insert, ask });
    if world.contains_resource::<EffectTable>() {
        crate::plugin::follow(world);
    }
    true
}

/// Undoes an insert or a removal of `X`'s component, if the table disagrees with it.
pub(crate) fn guard<X: Select + ?Sized>(mut world: DeferredWorld, entity: Entity, has: bool) {
    let table = world.get_resource::<EffectTable>();
    if table.is_some_and(|table| table.on(entity).has::<X>() != has) {
        queue_sync(&mut world.commands(), entity);
    }
}

pub(crate) fn queue_sync(commands: &mut Commands, entity: Entity) {
    commands.queue(move |world: &mut World| sync(world, entity));
}

/// Ends the effects of an entity that has gone, or puts right the components of one that has not.
fn sync(world: &mut World, entity: Entity) {
    let exists = BevyWorld::from_ref(world).effect_entity_exists(entity);
    // A callback has flushed the world. Despawns cannot wait for it, but observers of tags must.
    let is_put_off = exists && EffectTable::of_mut(world).effects.put_off_news(entity);
    let Some(mut live) = world.get_entity_mut(entity).ok().filter(|_| exists) else {
        return BevyWorld::from_mut(world).despawn_with_effects(entity, |_| {});
    };
    let (table, archetype) = (EffectTable::of(live.world()), live.archetype());
    let mirrors = table.mirrors_of(live.world()).unwrap_or_else(|| live.resource());
    if !archetype.contains(mirrors.tracked) {
        // Its hook brings us back here.
        live.insert(Tracked);
        return;
    }
    if is_put_off {
        return;
    }
    let on = table.on(entity);
    // Which one is stale cannot be predicted, so the search has no branch on it.
    let (mut stale, mut first) = (0, 0);
    for (at, mirror) in mirrors.tags.iter().enumerate().rev() {
        let is_stale = (mirror.is_wanted)(on) != archetype.contains(mirror.component);
        first = select_unpredictable(is_stale, at, first);
        stale += usize::from(is_stale);
    }
    if stale == 0 {
        return;
    }
    let mirror = mirrors.tags[first];
    match archetype.contains(mirror.component) {
        true => _ = live.remove_by_id(mirror.component),
        false => (mirror.insert)(&mut live),
    }
    // An observer of that change may have done anything, so look again from the start.
    if stale > 1 {
        sync(world, entity);
    }
}

/// Follows a table that has been replaced.
pub(crate) fn sync_all(world: &mut World) {
    let mirrors = world.resource::<Mirrors>().clone();
    let (tracked, table) = (mirrors.tracked, EffectTable::of_mut(world));
    mirrors.tags.iter().for_each(|mirror| (mirror.ask)(&mut table.effects));
    table.mirrors = Some(mirrors);
    let named = table.iter().flat_map(|instance| [Some(instance.entity()), instance.source()]);
    let mut entities: Vec<_> = named.flatten().collect();
    // Through the archetypes, since a query would pass over disabled entities.
    let archetypes = world.archetypes().iter().filter(|archetype| archetype.contains(tracked));
    entities.extend(archetypes.flat_map(|archetype| archetype.entities()).map(|it| it.id()));
    entities.into_iter().for_each(|entity| sync(world, entity));
}
