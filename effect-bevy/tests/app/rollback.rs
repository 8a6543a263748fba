//! Rollback with bevy_ggrs.

use crate::support::*;
use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{AdvanceWorld, Checksum, LoadWorld, LocalInputs, RollbackFrameCount, SaveWorld};
use effect_bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::time::Duration;

type Config = GgrsConfig<u8, usize>;

#[derive(Resource, Default)]
struct Mismatches(usize);

/// Summons an imp every few ticks.
#[derive(Clone, Serialize, Deserialize)]
struct Summoner {
    hides: bool,
}

#[effect(passive, period = ticks(5))]
impl Summoner {
    fn periodic(&self, cx: &mut Cx<BevyWorld>) {
        let imp = cx.world.spawn((Rollback, Health(10))).id();
        cx.world.add_passive(imp, Imp { hides: self.hides }.with_source(cx.entity));
        cx.world.add_passive(cx.entity, Leech { victim: imp }.with_source(imp));
    }
}

/// Freezes its holder for a while, then despawns it, and hurts its summoner.
#[derive(Clone, Serialize, Deserialize)]
struct Imp {
    hides: bool,
}

#[effect(passive, period = ticks(9))]
impl Imp {
    fn start(&self, cx: &mut Cx<BevyWorld>) {
        cx.world.add_passive(cx.entity, Plain.with_tag::<Frozen>().with_duration(ticks(4)));
    }

    fn periodic(&self, cx: &mut Cx<BevyWorld>) {
        match self.hides {
            true => cx.world.commands().entity(cx.entity).despawn_rollback(),
            false => _ = cx.world.despawn(cx.entity),
        }
    }

    fn end(&self, cx: &mut Cx<BevyWorld>, _why: End) {
        let summoner = cx.source().unwrap();
        cx.world.get_mut::<Health>(summoner).unwrap().0 -= 1000;
        note(cx.world, "end");
    }
}

/// Moves health from the entity in its field to its holder. It outlasts that entity.
#[derive(Clone, Serialize, Deserialize, MapEntities)]
struct Leech {
    #[entities]
    victim: Entity,
}

#[effect(passive, duration = ticks(12))]
impl Leech {
    fn update(&self, cx: &mut Cx<BevyWorld>) {
        if cx.source().is_some() {
            cx.world.get_mut::<Health>(self.victim).unwrap().0 -= 1;
            cx.world.get_mut::<Health>(cx.entity).unwrap().0 += 1;
        }
    }
}

fn regenerate(units: Query<&mut Health, Without<Frozen>>) {
    units.into_iter().for_each(|mut health| health.0 += 2);
}

fn rollback_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GgrsPlugin::<Config>::default(), GgrsEffectsPlugin))
        .insert_resource(RollbackFrameRate(50))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
        .init_resource::<Diary>()
        .map_effect_entities::<Leech>()
        .rollback_component_with_copy::<Health>()
        .checksum_component_with_hash::<Health>()
        .add_systems(GgrsSchedule, regenerate);
    app
}

fn spawn_with(app: &mut App, give: impl FnOnce(&mut EntityCommands)) -> Entity {
    let unit = app.world_mut().spawn((Rollback, Health(0))).id();
    app.command(unit, give);
    unit
}

/// Runs 200 frames of a sync test, and counts its complaints.
fn sync_test(app: &mut App, check_distance: usize) -> usize {
    let session = SessionBuilder::<Config>::new().with_num_players(1).unwrap();
    let session = session.with_check_distance(check_distance).start_synctest_session().unwrap();
    app.insert_resource(Session::SyncTest(session))
        .init_resource::<Mismatches>()
        .add_observer(|_: On<SyncTestMismatch>, mut count: ResMut<Mismatches>| count.0 += 1)
        .add_systems(ReadInputs, |mut commands: Commands| {
            commands.insert_resource(LocalInputs::<Config>([(0, 0)].into()));
        })
        .run_frames(201);
    app.world().resource::<Mismatches>().0
}

#[test]
fn a_sync_test_passes_with_effects_that_spawn_and_despawn() {
    for hides in [false, true] {
        let [straight, rolled_back] = [0, 7].map(|check_distance| {
            let mut app = rollback_app();
            let unit = spawn_with(&mut app, |unit| _ = unit.add_passive(Summoner { hides }));
            assert_eq!(sync_test(&mut app, check_distance), 0);
            assert_eq!((app.table().hz(), app.table().current_tick()), (50, 200));
            (app.world().get::<Health>(unit).unwrap().0, app.table().len(), app.take_diary().len())
        });
        assert_eq!((straight.0, straight.1), (rolled_back.0, rolled_back.1));
        assert_eq!(straight.2, 38, "imps died");
        assert!(rolled_back.2 > 5 * straight.2, "their deaths were simulated again");
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Unfair(usize);

#[effect(passive)]
impl Unfair {
    fn update(&mut self, cx: &mut Cx<BevyWorld>) {
        note(cx.world, "not rolled back");
        self.0 = cx.world.resource::<Diary>().0.len();
    }
}

#[test]
fn a_sync_test_fails_if_a_field_depends_on_what_is_not_rolled_back() {
    let mut app = rollback_app();
    spawn_with(&mut app, |unit| _ = unit.add_passive(Unfair(0)));
    assert!(sync_test(&mut app, 3) > 0);
}

fn run_at(app: &mut App, frame: i32, schedule: impl bevy::ecs::schedule::ScheduleLabel) {
    app.insert_resource(RollbackFrameCount(frame)).world_mut().run_schedule(schedule);
}

#[test]
fn loading_one_frame_again_and_again_runs_no_callback_and_loses_no_effect() {
    let mut app = rollback_app();
    // A frame with no session gives bevy_ggrs room for snapshots.
    app.run_frames(2);
    let mut old = spawn_with(&mut app, |unit| _ = unit.set_active(Stun));
    run_at(&mut app, 0, SaveWorld);
    for despawns in [true, false, true] {
        run_at(&mut app, 1, AdvanceWorld);
        spawn_with(&mut app, |unit| _ = unit.set_active(Stun));
        if despawns {
            app.world_mut().despawn(old);
            assert_eq!(app.take_diary(), ["Despawned None"]);
        }
        run_at(&mut app, 0, LoadWorld);

        let world = app.world_mut();
        let new = world.query_filtered::<Entity, With<Frozen>>().single(world).unwrap();
        assert_eq!(new != old, despawns);
        assert_eq!(app.table().entities().collect::<Vec<_>>(), [new]);
        assert!(app.take_diary().is_empty());
        old = new;
    }
}

#[test]
fn peers_agree_on_the_checksum_whatever_their_ids_but_not_on_different_holders() {
    let checksum = |menu_entities: usize, holder: usize| {
        let mut app = rollback_app();
        app.world_mut().spawn_batch(vec![(); menu_entities]);
        let statue = app.spawn_unit();
        let units = [(); 2].map(|()| spawn_with(&mut app, |_| {}));
        let leech = Leech { victim: units[0] }.with_source(statue);
        app.command(units[holder], |unit| _ = unit.add_passive(leech));
        run_at(&mut app, 0, SaveWorld);
        app.world().resource::<Checksum>().0
    };
    assert_eq!(checksum(0, 0), checksum(9, 0));
    assert_ne!(checksum(0, 0), checksum(0, 1));
}

#[test]
#[should_panic(expected = "effects would tick twice")]
fn both_plugins_together_are_refused() {
    rollback_app().add_plugins(EffectsPlugin);
}
