//! When queued commands run. Spawning flushes Bevy's world, so each test also has a spark that is
//! spawned for show, and must come out the same with it and without.

use crate::support::*;
use bevy::prelude::*;
use effect_bevy::MAX_DEPTH;
use effect_bevy::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Resource)]
struct Sparks(bool);

fn spark(world: &mut World) {
    if world.resource::<Sparks>().0 {
        world.spawn(Name::new("spark"));
    }
}

fn with_and_without_sparks(test: impl Fn(&mut App, Entity)) {
    for sparks in [false, true] {
        let (mut app, unit) = app_with_unit();
        test(app.insert_resource(Sparks(sparks)), unit);
    }
}

type Deed = fn(&mut Cx<BevyWorld>);

#[derive(Resource, Default)]
struct Deeds(Vec<Deed>);

fn act(cx: &mut Cx<BevyWorld>, number: usize) {
    cx.world.resource::<Deeds>().0[number](cx);
}

/// Defines an effect that does a numbered deed in one callback, and a function that attaches it.
macro_rules! actor {
    ($name:ident, ($($option:tt)*), $callback:ident($($this:tt)*), $($why:ty)?) => {{
        #[derive(Clone, Serialize, Deserialize)]
        struct $name(usize);

        #[effect(passive, duration = ticks(1), $($option)*)]
        impl $name {
            fn $callback($($this)* self, cx: &mut Cx<BevyWorld> $(, _: $why)?) {
                act(cx, self.0);
            }
        }

        |unit, number| _ = unit.add_passive($name(number))
    }};
}

/// One for each way in which the table runs callbacks.
const ACTORS: [fn(&mut EntityCommands, usize); 6] = [
    actor!(OnStart, (), start(&),),
    actor!(OnUpdate, (), update(&),),
    actor!(OnWritingUpdate, (), update(&mut),),
    actor!(OnLateUpdate, (), late_update(&),),
    actor!(OnPulse, (period = ticks(1)), periodic(&),),
    actor!(OnEnd, (), end(&), End),
];

/// Has each kind of callback do the deeds in turn, in effects of their own and in one tick.
fn in_each_callback(deeds: &[Deed], check: impl Fn(&mut App, Entity)) {
    for attach in ACTORS {
        with_and_without_sparks(|app, unit| {
            app.insert_resource(Deeds(deeds.to_vec())).command(unit, |unit| {
                unit.add_passive(Invulnerable);
                (0..deeds.len()).for_each(|number| attach(unit, number));
            });
            app.update();
            check(app, unit);
        });
    }
}

#[derive(EffectEvent)]
struct Damage(i32);

#[derive(Clone, Serialize, Deserialize)]
struct Invulnerable;

#[effect(passive)]
impl Invulnerable {
    #[hook]
    fn absorb(&self, cx: &mut Cx<BevyWorld>, damage: &mut Damage) {
        damage.0 = 0;
        spark(cx.world);
    }
}

fn hurt(world: &mut BevyWorld, unit: Entity) {
    let mut damage = Damage(10);
    world.run_hooks(unit, &mut damage);
    note(world, format!("took {}", damage.0));
}

const QUEUE_HIT: Deed = |cx| _ = cx.world.commands().entity(cx.entity).queue_effects(hurt);

#[test]
fn a_queued_hit_does_not_land_inside_the_hook_of_a_later_one() {
    let check = |app: &mut App, _| assert_eq!(app.take_diary(), ["took 0", "took 0"]);
    in_each_callback(&[QUEUE_HIT, |cx| hurt(cx.world, cx.entity)], check);
    let both: Deed = |cx| {
        QUEUE_HIT(cx);
        hurt(cx.world, cx.entity);
    };
    in_each_callback(&[both], check);
}

#[test]
fn a_callback_never_meets_the_commands_of_another() {
    let queue: Deed = |cx| cx.world.commands().queue(|world: &mut World| note(world, "command"));
    let later: Deed = |cx| {
        note(cx.world, "before");
        spark(cx.world);
        note(cx.world, "after");
    };
    in_each_callback(&[queue, later], |app, _| {
        assert_eq!(app.take_diary(), ["command", "before", "after"]);
    });
}

#[derive(Clone, Serialize, Deserialize)]
struct Noted;

#[effect(active, passive, duration = turns(1))]
impl Noted {
    fn start(&self, cx: &mut Cx<BevyWorld>) {
        note(cx.world, "callback");
    }
    fn end(&self, cx: &mut Cx<BevyWorld>, _why: End) {
        note(cx.world, "callback");
    }
}

#[test]
fn what_a_caller_has_queued_runs_before_the_callbacks_of_any_call() {
    let calls: [fn(&mut BevyWorld, [Entity; 2], EffectId); 13] = [
        |world, [_, other], _| _ = world.add_passive(other, Noted),
        |world, [_, other], _| _ = world.set_active(other, Noted.with_stacks(2)),
        |world, [_, other], _| _ = world.set_effect_stacks(other, Noted, 2),
        |world, [_, other], id| world.update_aura(id, [other], Noted),
        |world, [_, other], id| _ = world.copy_effect(id, other),
        |world, [_, other], id| _ = world.move_effect(id, other),
        |world, [unit, _], _| _ = world.remove_effect::<Noted>(unit),
        |world, [unit, _], _| world.remove_all_effects(unit),
        |world, [unit, _], _| world.despawn_with_effects(unit, |_| {}),
        |world, [unit, _], _| world.end_effect_turn(unit),
        |world, _, id| world.effect_mut(id).unwrap().finish(),
        |world, _, id| world.effect_mut(id).unwrap().set_stacks(0),
        |world, _, id| {
            world.effect_mut(id).unwrap().set_duration(ticks(1));
            world.commands().queue(|world: &mut World| note(world, "command"));
            world.tick_effects(|_| {});
        },
    ];
    for (number, call) in calls.into_iter().enumerate() {
        let (mut app, unit) = app_with_unit();
        let other = app.spawn_unit();
        let world = BevyWorld::from_mut(app.world_mut());
        let id = world.add_passive(unit, Noted).id().unwrap();
        world.commands().queue(|world: &mut World| note(world, "command"));
        call(world, [unit, other], id);
        let mut diary = app.take_diary();
        diary.dedup();
        assert_eq!(diary, ["callback", "command", "callback"], "call {number}");
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Counter(u32);

#[effect(passive)]
impl Counter {
    fn update(&mut self, cx: &mut Cx<BevyWorld>) {
        self.0 += 1;
        cx.world.commands().entity(cx.entity).queue_effects(|world, unit| {
            let count = world.effects().on(unit).get::<Counter>().unwrap().0;
            note(world, format!("{count}"));
        });
        spark(cx.world);
    }
}

#[test]
fn a_command_is_part_of_its_callback_and_reads_the_fields_as_they_were() {
    with_and_without_sparks(|app, unit| {
        app.command(unit, |unit| _ = unit.add_passive(Counter(0)));
        app.run_frames(2);
        assert_eq!(app.take_diary(), ["0", "1"]);
    });
}

#[derive(Clone, Serialize, Deserialize)]
struct Knockdown;

#[effect(active, duration = ticks(1), freeze)]
impl Knockdown {
    fn end(&self, cx: &mut Cx<BevyWorld>, _why: End) {
        spark(cx.world);
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct GetUp;

#[effect(active, world = BevyWorld)]
impl GetUp {}

#[test]
fn an_observer_of_a_lock_runs_outside_the_end_that_released_it() {
    let releases: [fn(&mut App, Entity); 3] = [
        |app, unit| app.command(unit, |unit| _ = unit.remove_all_effects()),
        |app, _| app.update(),
        |app, unit| {
            BevyWorld::from_mut(app.world_mut()).remove_all_effects(unit);
            app.world_mut().flush();
        },
    ];
    for release in releases {
        with_and_without_sparks(|app, unit| {
            app.add_observer(|remove: On<Remove, Frozen>, mut commands: Commands| {
                commands.entity(remove.entity).set_active(GetUp);
            });
            app.command(unit, |unit| _ = unit.set_active(Knockdown));
            release(app, unit);
            assert!(app.table().on(unit).has::<GetUp>() && !app.has::<Frozen>(unit));
        });
    }
}

#[test]
fn a_lock_does_not_flicker_when_one_stun_displaces_another() {
    with_and_without_sparks(|app, unit| {
        app.add_observer(|_: On<Add, Frozen>, mut diary: ResMut<Diary>| diary.0.push("on".into()));
        (0..3).for_each(|_| app.command(unit, |unit| _ = unit.set_active(Knockdown)));
        assert_eq!(app.take_diary(), ["on"]);
    });
}

#[derive(Clone, Serialize, Deserialize)]
struct Echo;

#[effect(passive)]
impl Echo {
    fn start(&self, cx: &mut Cx<BevyWorld>) {
        cx.world.commands().entity(cx.entity).add_passive(Echo);
    }
}

#[test]
fn effects_that_cause_each_other_through_commands_meet_the_limit_of_depth() {
    let (mut app, unit) = app_with_unit();
    app.command(unit, |unit| _ = unit.add_passive(Echo));
    assert_eq!(app.table().len(), MAX_DEPTH / 2);
}

#[derive(Clone, Serialize, Deserialize)]
struct Domino(Entity);

#[effect(passive)]
impl Domino {
    fn end(&self, cx: &mut Cx<BevyWorld>, _why: End) {
        cx.world.commands().entity(self.0).despawn();
    }
}

#[test]
fn a_long_chain_of_queued_despawns_does_not_overflow_the_stack() {
    let (mut app, last) = app_with_unit();
    let first = (0..10_000)
        .fold(last, |next, _| app.world_mut().spawn_empty().add_passive(Domino(next)).id());
    app.world_mut().despawn(first);
    assert!(app.table().is_empty() && app.world().get_entity(last).is_err());
}
