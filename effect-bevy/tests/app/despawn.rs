//! However an entity goes, its effects end once and nothing is left.

use crate::support::*;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use effect_bevy::prelude::*;

fn stunned() -> (App, Entity) {
    let (mut app, unit) = app_with_unit();
    app.command(unit, |unit| _ = unit.set_active(Stun));
    (app, unit)
}

#[track_caller]
fn assert_ended(app: &mut App, unit: Entity, diary: &[&str]) {
    assert!(app.world().get_entity(unit).is_err());
    assert!(app.table().is_empty());
    app.run_frames(3);
    assert_eq!(app.take_diary(), diary);
}

#[test]
fn a_plain_despawn_ends_effects_after_the_components_have_gone() {
    let routes: [fn(&mut App, Entity); 5] = [
        |app, unit| app.command(unit, |unit| unit.despawn()),
        |app, unit| _ = app.world_mut().despawn(unit),
        |app, unit| {
            let parent = app.world_mut().spawn_empty().add_child(unit).id();
            app.world_mut().despawn(parent);
        },
        |app, unit| app.command(unit, |unit| unit.clear().despawn()),
        |app, unit| app.command(unit, |unit| unit.insert(Disabled).despawn()),
    ];
    for route in routes {
        let (mut app, unit) = stunned();
        route(&mut app, unit);
        assert_ended(&mut app, unit, &["Despawned None"]);
    }
}

#[test]
fn despawn_with_effects_ends_them_while_the_components_are_there() {
    let (mut app, unit) = stunned();
    app.command(unit, |unit| {
        unit.despawn_with_effects();
        unit.despawn_with_effects();
    });
    assert_ended(&mut app, unit, &["Despawned Some(100)"]);
}

#[test]
fn a_despawn_straight_after_the_first_attach_is_noticed() {
    let (mut app, unit) = app_with_unit();
    let world = BevyWorld::from_mut(app.world_mut());
    world.set_active(unit, Stun);
    world.despawn(unit);
    assert_ended(&mut app, unit, &["Despawned None"]);
}

#[test]
fn an_entity_that_has_gone_refuses_effects() {
    let (mut app, unit) = app_with_unit();
    app.world_mut().despawn(unit);
    app.command(unit, |unit| _ = unit.set_active(Stun).remove_all_effects());
    let attached = BevyWorld::from_mut(app.world_mut()).add_passive(unit, Plain);
    assert_eq!(attached, Attached::Refused(Refusal::Despawning));
    assert_ended(&mut app, unit, &[]);
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Doom;

#[effect(passive)]
impl Doom {
    fn update(&self, cx: &mut Cx<BevyWorld>) {
        cx.world.despawn(cx.entity);
        let line = format!("live: {}", cx.is_live());
        note(cx.world, line);
    }
    fn end(&self, cx: &mut Cx<BevyWorld>, _why: End) {
        let again = cx.world.add_passive(cx.entity, Doom);
        note(cx.world, format!("{again:?}"));
    }
}

#[test]
fn a_callback_may_despawn_its_own_holder() {
    let (mut app, unit) = stunned();
    app.command(unit, |unit| _ = unit.add_passive(Doom).add_passive(Doom));
    app.update();
    let refused = "Refused(Despawning)";
    assert_ended(&mut app, unit, &["Despawned None", refused, "live: false", refused]);
}

#[test]
fn a_source_that_never_held_an_effect_is_forgotten_when_it_goes() {
    let (mut app, unit) = app_with_unit();
    let caster = app.spawn_unit();
    let sources = |app: &App| app.table().iter().map(|it| it.source()).collect::<Vec<_>>();
    app.command(unit, |unit| _ = unit.add_passive(Plain.with_source(caster)));
    assert_eq!(sources(&app), [Some(caster)]);
    app.world_mut().despawn(caster);
    app.command(unit, |unit| _ = unit.add_passive(Plain.with_source(caster)));
    assert_eq!(sources(&app), [None, None]);
}

#[test]
fn a_restored_table_drops_the_effects_of_entities_that_have_gone() {
    let (mut app, unit) = stunned();
    let before = app.table().clone();
    app.world_mut().despawn(unit);
    app.take_diary();
    app.insert_resource(before);
    assert_ended(&mut app, unit, &["Despawned None"]);
}
