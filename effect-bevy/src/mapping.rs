//! Following entities to new ids, after a load or a rollback.

use crate::table::EffectTable;
use crate::world::BevyWorld;
use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use effect_core::{Cx, Effect, EffectsExt, MoveError};
use std::any::TypeId;

type MapFields = fn(&mut Cx<BevyWorld>, &mut dyn EntityMapper);

/// The classes that have entities in their fields.
#[derive(Resource, Default)]
struct MappedClasses(Vec<(TypeId, MapFields)>);

pub(crate) fn add<C: Effect<BevyWorld> + MapEntities>(world: &mut World) {
    let classes = &mut world.get_resource_or_init::<MappedClasses>().into_inner().0;
    // Twice would map each entity twice.
    classes.retain(|(class, _)| *class != TypeId::of::<C>());
    classes.push((TypeId::of::<C>(), |cx, mut mapper| {
        if let Some(fields) = cx.get_mut::<C>() {
            fields.map_entities(&mut mapper);
        }
    }));
}

/// Maps holders, sources and fields, in attach order, and tells nobody.
pub(crate) fn map(
    world: &mut World,
    mapper: &mut dyn EntityMapper,
) -> Result<(), MoveError<Entity>> {
    EffectTable::of_mut(world).effects.map_entities(|entity| mapper.get_mapped(entity))?;
    let Some(classes) = world.get_resource::<MappedClasses>().map(|it| it.0.clone()) else {
        return Ok(());
    };
    let ids: Vec<_> = EffectTable::of(world).iter().map(|instance| instance.id()).collect();
    for id in ids {
        if let Some(mut cx) = BevyWorld::cast_mut(world).effect_mut(id) {
            classes.iter().for_each(|(_, map_fields)| map_fields(&mut cx, mapper));
        }
    }
    Ok(())
}
