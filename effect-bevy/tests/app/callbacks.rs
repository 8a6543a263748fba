//! What a callback can do with the world.

use crate::support::*;
use bevy::prelude::*;
use effect_bevy::prelude::*;

#[derive(EntityEvent)]
struct Shouted(Entity);

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Shout;

#[effect(passive)]
impl Shout {
    fn start(&self, cx: &mut Cx<BevyWorld>) {
        cx.world.trigger(Shouted(cx.entity));
        cx.world.flush();
        let frozen = cx.world.effects().on(cx.entity).is_frozen();
        note(cx.world, format!("frozen: {frozen}"));
    }
}

#[test]
fn an_observer_fired_by_a_callback_reads_and_changes_effects() {
    let (mut app, unit) = app_with_unit();
    app.add_observer(|shout: On<Shouted>, effects: EffectQuery, mut commands: Commands| {
        if effects.on(shout.0).has::<Shout>() {
            commands.entity(shout.0).set_active(Stun).remove_effect::<Shout>();
        }
    });
    app.command(unit, |unit| _ = unit.add_passive(Shout));
    assert_eq!(app.take_diary(), ["frozen: true"]);
    assert!(!app.table().on(unit).has::<Shout>());
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Summon;

#[effect(passive, duration = ticks(1))]
impl Summon {
    fn update(&self, cx: &mut Cx<BevyWorld>) {
        let promised = cx.world.commands().spawn(Health(1)).id();
        cx.world.set_active(promised, Stun);
        cx.world.commands().spawn(Health(2)).set_active(Stun);
    }
}

#[test]
fn what_a_callback_queues_is_done_before_fixed_update() {
    let (mut app, unit) = app_with_unit();
    app.add_systems(FixedUpdate, |frozen: Query<(), With<Frozen>>, mut diary: ResMut<Diary>| {
        diary.0.push(format!("{} frozen", frozen.count()));
    });
    app.command(unit, |unit| _ = unit.add_passive(Summon));
    app.update();
    assert_eq!(app.take_diary(), ["2 frozen"]);
}
