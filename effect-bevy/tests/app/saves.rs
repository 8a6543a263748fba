//! Effects that are carried over to entities with other ids.

use crate::support::*;
use bevy::ecs::entity::{EntityHashMap, MapEntities};
use bevy::prelude::*;
use effect_bevy::MoveError;
use effect_bevy::prelude::*;

#[derive(Clone, serde::Serialize, serde::Deserialize, MapEntities)]
struct Tether {
    #[entities]
    to: Entity,
}

#[effect(passive, world = BevyWorld, freeze)]
impl Tether {}

/// A table in which the first entity is tethered to the second, by the second.
fn saved() -> (Effects<BevyWorld>, [Entity; 2]) {
    let (mut app, unit) = app_with_unit();
    let post = app.spawn_unit();
    app.command(unit, |unit| _ = unit.add_passive(Tether { to: post }.with_source(post)));
    let effects: Effects<BevyWorld> = (**app.table()).clone();
    #[cfg(feature = "serde")]
    let effects = serde_json::from_str(&serde_json::to_string(&effects).unwrap()).unwrap();
    (effects, [unit, post])
}

#[test]
fn holders_sources_and_fields_follow_the_map() {
    let (effects, [old_unit, old_post]) = saved();
    // The same two ids the other way round, so that mapping twice would show.
    let (mut app, post) = app_with_unit();
    let unit = app.spawn_unit();
    assert_eq!([post, unit], [old_unit, old_post]);
    app.map_effect_entities::<Tether>().map_effect_entities::<Tether>();
    let mut map = EntityHashMap::from([(old_unit, unit), (old_post, post)]);
    BevyWorld::from_mut(app.world_mut()).restore_effects(&effects, &mut map).unwrap();

    let tether = app.table().on(unit).first::<Tether>().unwrap();
    assert_eq!((tether.source(), tether.get::<Tether>().unwrap().to), (Some(post), post));
    assert!(app.has::<Frozen>(unit));
    app.world_mut().despawn(post);
    assert_eq!(app.table().iter().next().unwrap().source(), None);
}

#[test]
fn a_map_that_merges_two_entities_is_refused_and_loses_nothing() {
    let (effects, old) = saved();
    let (mut app, unit) = app_with_unit();
    app.command(unit, |unit| _ = unit.add_passive(Plain));
    let mut map = EntityHashMap::from(old.map(|old| (old, unit)));
    let result = BevyWorld::from_mut(app.world_mut()).restore_effects(&effects, &mut map);
    assert_eq!(result, Err(MoveError::SameKey(unit)));
    assert_eq!(app.table().iter().map(|it| it.name()).collect::<Vec<_>>(), ["Plain"]);
}

#[test]
fn a_table_assigned_before_the_first_tick_keeps_its_effects_and_is_followed() {
    let (mut effects, [unit, _]) = saved();
    let mut app = new_app();
    let [new_unit, new_post] = [(); 2].map(|()| app.spawn_unit());
    effects.map_entities(|old| if old == unit { new_unit } else { new_post }).unwrap();
    *app.world_mut().resource_mut::<EffectTable>() = effects.into();
    app.run_frames(2);
    assert!(app.has::<Frozen>(new_unit));
    app.world_mut().despawn(new_unit);
    assert!(app.table().is_empty());
}
