//! Tags as components.

use crate::support::*;
use bevy::prelude::*;
use effect_bevy::prelude::*;

#[tag]
#[derive(Component, Default)]
struct Burning;

#[derive(Component, Default)]
struct IsPlain;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Freedom;

#[effect(passive, world = BevyWorld, suppress(Frozen))]
impl Freedom {}

#[test]
fn without_frozen_skips_a_unit_for_exactly_the_ticks_of_its_stun() {
    let (mut app, unit) = app_with_unit();
    app.add_systems(FixedUpdate, |free: Query<&mut Health, Without<Frozen>>| {
        free.into_iter().for_each(|mut health| health.0 += 1);
    });
    app.command(unit, |unit| _ = unit.set_active(Stun).add_passive(Stun.with_duration(ticks(4))));
    app.run_frames(10);
    assert_eq!(app.world().get(unit), Some(&Health(106)));
}

#[test]
fn the_components_of_the_locks_are_the_tags_themselves() {
    let (mut app, unit) = app_with_unit();
    app.command(unit, |unit| {
        unit.set_active(Stun).add_passive(Plain.with_tag::<MovementInputsDisabled>());
    });
    let on = app.table().on(unit);
    assert!(on.has::<Frozen>() && on.active().unwrap().is::<Frozen>());
    assert!(on.movement_inputs_disabled() && app.has::<MovementInputsDisabled>(unit));
    app.command(unit, |unit| _ = unit.remove_effect::<Frozen>());
    assert!(!app.table().on(unit).is_frozen());
}

#[test]
fn chosen_tags_and_classes_are_mirrored_whenever_they_are_chosen() {
    let mut app = App::new();
    app.mirror_tag::<Burning>().add_plugins(EffectsPlugin);
    let unit = app.spawn_unit();
    app.command(unit, |unit| {
        _ = unit.add_passive(Plain.with_tag::<Burning>().with_tag::<Frozen>())
    });
    app.mirror_tag_as::<Plain, IsPlain>();
    let marks =
        |app: &App| [app.has::<Burning>(unit), app.has::<IsPlain>(unit), app.has::<Frozen>(unit)];
    assert_eq!(marks(&app), [true; 3]);
    app.command(unit, |unit| _ = unit.remove_all_effects());
    assert_eq!(marks(&app), [false; 3]);
}

#[test]
fn a_mirror_follows_added_tags_suppression_and_links() {
    let (mut app, unit) = app_with_unit();
    let other = app.spawn_unit();
    let world = BevyWorld::from_mut(app.world_mut());
    let frozen = |world: &mut BevyWorld| {
        world.flush();
        [unit, other].map(|it| world.entity(it).contains::<Frozen>())
    };
    let parent = world.add_passive(unit, Plain).id().unwrap();
    world.add_passive(other, Plain.with_tag::<Frozen>().with_parent(parent));
    assert_eq!(frozen(world), [false, true]);
    world.effect_mut(parent).unwrap().add_tag::<Frozen>();
    assert_eq!(frozen(world), [true, true]);
    world.add_passive(unit, Freedom);
    assert_eq!(frozen(world), [false, true]);
    world.remove_effect::<Freedom>(unit);
    assert_eq!(frozen(world), [true, true]);
    world.remove_all_effects(unit);
    assert_eq!(frozen(world), [false, false]);
}

#[test]
fn a_clone_of_a_frozen_entity_is_not_frozen_and_a_cleared_one_still_is() {
    let (mut app, unit) = app_with_unit();
    app.command(unit, |unit| _ = unit.set_active(Stun));
    let clone = app.world_mut().entity_mut(unit).clone_and_spawn();
    app.command(unit, |unit| _ = unit.clear());
    assert_eq!([unit, clone].map(|it| app.has::<Frozen>(it)), [true, false]);
}

#[test]
fn a_mirror_that_is_inserted_or_removed_by_hand_is_put_right() {
    let (mut app, unit) = app_with_unit();
    let other = app.mirror_tag::<Burning>().spawn_unit();
    app.command(unit, |unit| _ = unit.set_active(Stun.with_tag::<Burning>()));
    app.command(unit, |unit| _ = unit.remove::<Frozen>());
    assert!(app.has::<Frozen>(unit));
    app.command(unit, |unit| _ = unit.remove::<Burning>());
    app.command(other, |other| _ = other.insert(Burning));
    assert_eq!([unit, other].map(|it| app.has::<Burning>(it)), [true, false]);
}

#[test]
#[should_panic(expected = "IsPlain` already mirrors something other than `app::support::Stun`")]
fn a_component_cannot_stand_for_two_things() {
    let mut app = new_app();
    app.mirror_tag_as::<Plain, IsPlain>().mirror_tag_as::<Plain, IsPlain>();
    app.mirror_tag_as::<Stun, IsPlain>();
}

#[test]
fn mirrors_follow_a_replaced_table() {
    let (mut app, unit) = app_with_unit();
    app.command(unit, |unit| _ = unit.set_active(Stun));
    let stunned = app.table().clone();
    app.insert_resource(EffectTable::default());
    assert!(!app.has::<Frozen>(unit));
    app.insert_resource(stunned);
    assert!(app.has::<Frozen>(unit));
    assert!(app.take_diary().is_empty());
}

#[test]
fn an_observer_of_a_mirror_may_despawn_the_entity() {
    let (mut app, unit) = app_with_unit();
    app.add_observer(|add: On<Add, Frozen>, mut commands: Commands| {
        commands.entity(add.entity).despawn();
    });
    app.command(unit, |unit| _ = unit.set_active(Stun.with_tag::<MovementInputsDisabled>()));
    assert_eq!(app.take_diary(), ["Despawned None"]);
}
