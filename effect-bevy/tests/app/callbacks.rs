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

/// Takes a point of health each tick. At none, it ends itself and the next unit's.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Drain;

#[derive(Component)]
struct Next(Entity);

#[effect(passive)]
impl Drain {
    fn update(&self, cx: &mut Cx<BevyWorld>) {
        let mut health = cx.world.get_mut::<Health>(cx.entity).unwrap();
        health.0 -= 1;
        if health.0 == 0 {
            let next = cx.world.get::<Next>(cx.entity).unwrap().0;
            cx.remove();
            cx.world.commands().entity(next).remove_effect::<Drain>();
            cx.world.flush();
            note(cx.world, "drained");
        }
    }

    fn end(&self, cx: &mut Cx<BevyWorld>, _why: End) {
        let health = cx.world.get::<Health>(cx.entity).unwrap().0;
        note(cx.world, format!("end at {health}"));
    }
}

#[test]
fn an_update_among_hundreds_may_end_itself_and_one_that_has_yet_to_run() {
    for weak in [0, 62, 63, 64, 150] {
        let (mut app, _) = app_with_unit();
        let units: Vec<_> = (0..200).map(|_| app.spawn_unit()).collect();
        units.iter().for_each(|&unit| app.command(unit, |unit| _ = unit.add_passive(Drain)));
        app.world_mut().entity_mut(units[weak]).insert((Health(1), Next(units[weak + 1])));
        app.run_frames(2);

        assert_eq!(app.take_diary(), ["end at 100", "drained", "end at 0"]);
        let mut expected = [98; 200];
        expected[weak..=weak + 1].copy_from_slice(&[0, 100]);
        let healths = units.iter().map(|&unit| app.world().get::<Health>(unit).unwrap().0);
        assert_eq!(healths.collect::<Vec<_>>(), expected);
    }
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Restart;

#[effect(passive)]
impl Restart {
    fn update(&self, cx: &mut Cx<BevyWorld>) {
        assert!(cx.is_live(), "the sweep went on in the new table");
        cx.world.insert_resource(EffectTable::default());
    }
}

#[test]
#[should_panic(expected = "was replaced inside one of its callbacks")]
fn replacing_the_table_inside_an_update_names_the_mistake() {
    let (mut app, unit) = app_with_unit();
    app.command(unit, |unit| _ = unit.add_passive(Restart).add_passive(Restart));
    app.update();
}
