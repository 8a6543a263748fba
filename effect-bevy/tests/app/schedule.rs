//! When effects tick and draw, and at what rate.

use crate::support::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use effect_bevy::prelude::*;
use std::time::Duration;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Chatty;

#[effect(passive, duration = ticks(1))]
impl Chatty {
    fn update(&self, cx: &mut Cx<BevyWorld>) {
        note(cx.world, "update");
    }
    fn late_update(&self, cx: &mut Cx<BevyWorld>) {
        note(cx.world, "late");
    }
    fn end(&self, cx: &mut Cx<BevyWorld>, _why: End) {
        note(cx.world, "end");
    }
}

#[test]
fn fixed_update_runs_between_the_halves_of_a_tick() {
    let (mut app, unit) = app_with_unit();
    app.add_systems(FixedUpdate, |world: &mut World| note(world, "step"));
    app.command(unit, |unit| _ = unit.add_passive(Chatty));
    app.run_frames(2);
    assert_eq!(app.take_diary(), ["update", "step", "late", "end", "step"]);
}

#[test]
fn seconds_follow_a_time_step_that_is_set_after_the_plugin() {
    for hz in [30, 60, 64, 144] {
        let mut app = new_app();
        app.insert_resource(Time::<Fixed>::from_hz(hz.into()));
        let unit = app.spawn_unit();
        app.command(unit, |unit| _ = unit.set_active(Stun.with_duration(1.0)));
        app.run_frames(hz as usize);
        assert!(app.has::<Frozen>(unit), "{hz} Hz");
        app.update();
        assert!(!app.has::<Frozen>(unit), "{hz} Hz");
    }
}

#[test]
fn systems_read_the_rate_before_the_first_tick_and_the_first_effect() {
    let read = |effects: EffectQuery, mut diary: ResMut<Diary>| {
        diary.0.push(format!("{} Hz, {} s", effects.hz(), effects.dt()));
    };
    let change = |mut time: ResMut<Time<Fixed>>| time.set_timestep_hz(8.0);
    let mut app = new_app();
    assert_eq!(app.table().hz(), 64);
    app.insert_resource(Time::<Fixed>::from_hz(20.0));
    app.add_systems(Startup, (read, change).chain()).add_systems(Update, read).update();
    assert_eq!(app.take_diary(), ["20 Hz, 0.05 s", "8 Hz, 0.125 s"]);
}

#[test]
fn a_later_time_step_is_taken_up_only_by_a_new_table() {
    let (mut app, _) = app_with_unit();
    app.add_systems(Update, |mut time: ResMut<Time<Fixed>>| time.set_timestep_hz(20.0));
    app.run_frames(3);
    assert_eq!(app.table().hz(), 64);
    app.insert_resource(EffectTable::default()).update();
    assert_eq!((app.table().hz(), app.table().current_tick()), (20, 1));
}

#[test]
fn a_condition_on_the_first_set_pauses_effects_even_if_it_turns_in_mid_tick() {
    #[derive(Resource)]
    struct Paused;

    let (mut app, unit) = app_with_unit();
    let playing = not(resource_exists::<Paused>);
    app.configure_sets(FixedPreUpdate, EffectSystems::Update.run_if(playing));
    app.add_systems(FixedUpdate, |mut commands: Commands| commands.insert_resource(Paused));
    app.command(unit, |unit| _ = unit.add_passive(Chatty.with_duration(ticks(2))));
    app.run_frames(5);
    assert_eq!(app.take_diary(), ["update", "late"]);
}

#[test]
fn a_table_may_be_replaced_in_the_middle_of_a_tick() {
    let (mut app, unit) = app_with_unit();
    app.command(unit, |unit| _ = unit.add_passive(Chatty));
    let swap = |world: &mut World| {
        let half_ticked = world.resource::<EffectTable>().clone();
        world.insert_resource(EffectTable::default());
        world.spawn(Kept(half_ticked));
    };
    #[derive(Component)]
    struct Kept(EffectTable);

    app.add_systems(FixedUpdate, swap.run_if(run_once)).update();
    assert_eq!(app.take_diary(), ["update"]);
    let world = app.world_mut();
    let kept = world.query::<&Kept>().single(world).unwrap().0.clone();
    app.insert_resource(kept).update();
    assert_eq!(app.take_diary(), ["late", "end"]);
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Glow;

#[effect(passive)]
impl Glow {
    fn draw(&self, cx: &mut DrawCx<BevyWorld>) {
        let line = format!("{} at {}", cx.world.effects().current_tick(), cx.alpha);
        cx.canvas.queue(|world| note(world, line));
    }
}

#[test]
fn draw_runs_every_frame_with_the_overstep_as_alpha() {
    let (mut app, unit) = app_with_unit();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(3) / 256));
    app.command(unit, |unit| _ = unit.add_passive(Glow));
    app.run_frames(4);
    assert_eq!(app.take_diary(), ["0 at 0.75", "1 at 0.5", "2 at 0.25", "3 at 0"]);
}

#[test]
#[should_panic(expected = "add `EffectsPlugin` to the app")]
fn a_missing_plugin_is_named() {
    BevyWorld::from_mut(&mut World::new()).remove_all_effects(Entity::PLACEHOLDER);
}

#[test]
#[should_panic(expected = "add `EffectsPlugin` to the app")]
fn a_system_that_reads_effects_without_the_plugin_is_not_skipped_in_silence() {
    App::new().add_systems(Update, |effects: EffectQuery| _ = effects.len()).update();
}

#[test]
fn two_apps_on_one_thread_keep_their_own_tables() {
    let mut other = App::new();
    other.world_mut().spawn_batch([(); 3]);
    other.add_plugins(EffectsPlugin).insert_resource(Diary::default());
    let (mut app, unit) = app_with_unit();
    let stranger = other.spawn_unit();
    for _ in 0..2 {
        app.command(unit, |unit| _ = unit.add_passive(Plain));
        other.command(stranger, |unit| _ = unit.set_active(Stun));
    }
    assert_eq!((app.table().len(), other.table().len()), (2, 1));
    app.world_mut().remove_resource::<EffectTable>();
    app.init_resource::<EffectTable>().command(unit, |unit| _ = unit.add_passive(Plain));
    assert_eq!(app.table().len(), 1);
}
