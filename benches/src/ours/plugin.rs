//! The battle through the Bevy plugin with its default settings: units are entities, effects are
//! applied by commands, and movement is a system in `FixedUpdate`.

use crate::spec::{self, Kind, Unit};
use bevy_app::{App, FixedPostUpdate, FixedPreUpdate, FixedUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use effect_bevy::prelude::*;
use serde::{Deserialize, Serialize};

fn with_unit(cx: &mut Cx<BevyWorld>, change: impl FnOnce(&mut Unit)) {
    if let Some(mut unit) = cx.world.get_mut::<Unit>(cx.entity) {
        change(&mut unit);
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Poison;

#[effect(passive, duration = ticks(Kind::Poison.ticks()), period = ticks(spec::POISON_PERIOD))]
impl Poison {
    fn periodic(&self, cx: &mut Cx<BevyWorld>) {
        with_unit(cx, spec::poison_hit);
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Slow;

#[effect(passive, world = BevyWorld, duration = ticks(Kind::Slow.ticks()))]
impl Slow {}

#[derive(Clone, Serialize, Deserialize)]
struct Regen;

#[effect(passive, duration = ticks(Kind::Regen.ticks()))]
impl Regen {
    fn update(&self, cx: &mut Cx<BevyWorld>) {
        with_unit(cx, spec::regen_update);
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Stun;

#[effect(active, world = BevyWorld, duration = ticks(Kind::Stun.ticks()), freeze)]
impl Stun {}

#[derive(Clone, Serialize, Deserialize)]
struct Dash;

#[effect(active, duration = ticks(Kind::Dash.ticks()), disable_movement_inputs)]
impl Dash {
    fn update(&self, cx: &mut Cx<BevyWorld>) {
        with_unit(cx, spec::dash_update);
    }
}

/// A regeneration that counts its ticks in a field.
#[derive(Clone, Serialize, Deserialize)]
struct CountingRegen(u32);

#[effect(passive, duration = ticks(Kind::Regen.ticks()))]
impl CountingRegen {
    fn update(&mut self, cx: &mut Cx<BevyWorld>) {
        self.0 += 1;
        with_unit(cx, spec::regen_update);
    }
}

fn movement(effects: EffectQuery, mut units: Query<(Entity, &mut Unit)>) {
    units.iter_mut().for_each(|(entity, mut unit)| {
        let on = effects.on(entity);
        spec::host_move(&mut unit, on.is_frozen(), on.movement_inputs_disabled(), on.has::<Slow>());
    });
}

/// If `VARIED`, it takes paths that the plain battle does not: every effect has a source, slows
/// merge, and regeneration writes to its fields.
struct Game<const VARIED: bool> {
    world: World,
    units: Vec<Entity>,
}

impl<const VARIED: bool> Game<VARIED> {
    fn after(n: usize, ticks: u32) -> Self {
        let mut app = App::new();
        app.add_plugins(EffectsPlugin).add_systems(FixedUpdate, movement);
        for label in [FixedPreUpdate.intern(), FixedUpdate.intern(), FixedPostUpdate.intern()] {
            app.edit_schedule(label, |s| _ = s.set_executor(SingleThreadedExecutor::new()));
        }
        let mut world = std::mem::take(app.world_mut());
        let units = world.spawn_batch(spec::units(n)).collect();
        let mut game = Game { world, units };
        (0..ticks).for_each(|tick| game.battle(tick));
        game
    }

    fn battle(&mut self, tick: u32) {
        let mut commands = self.world.commands();
        for (index, kind) in spec::battle_commands(self.units.len(), tick) {
            let mut unit = commands.entity(self.units[index]);
            if VARIED {
                apply_varied(&mut unit, kind, self.units[index / 2]);
                continue;
            }
            match kind {
                Kind::Poison => unit.add_passive(Poison),
                Kind::Slow => unit.add_passive(Slow),
                Kind::Regen => unit.add_passive(Regen),
                Kind::Stun => unit.set_active(Stun),
                Kind::Dash => unit.set_active(Dash),
            };
        }
        self.world.flush();
        self.world.run_schedule(FixedPreUpdate);
        self.world.run_schedule(FixedUpdate);
        self.world.run_schedule(FixedPostUpdate);
        self.world.clear_trackers();
    }

    fn unit(&self, index: usize) -> Unit {
        *self.world.get(self.units[index]).expect("no unit is despawned")
    }
}

fn apply_varied(unit: &mut EntityCommands, kind: Kind, source: Entity) {
    let refresh = Stacking::merge(StackRule::Max, TimerRule::Refresh);
    match kind {
        Kind::Poison => unit.add_passive(Poison.with_source(source)),
        Kind::Slow => unit.add_passive(Slow.with_source(source).with_stacking(refresh)),
        Kind::Regen => unit.add_passive(CountingRegen(0).with_source(source)),
        Kind::Stun => unit.set_active(Stun.with_source(source)),
        Kind::Dash => unit.set_active(Dash.with_source(source)),
    };
}

/// One call runs one tick of the battle, already in its steady state.
pub fn battle<const VARIED: bool>(n: usize) -> crate::Step {
    let (mut game, mut ticks) = (Game::<VARIED>::after(n, spec::SETTLE), spec::SETTLE..);
    Box::new(move || {
        game.battle(ticks.next().unwrap_or(0));
        std::hint::black_box(&game).unit(0).hp.to_bits().into()
    })
}

/// [`spec::checksum`] after `ticks` ticks of the battle.
pub fn battle_checksum<const VARIED: bool>(n: usize, ticks: u32) -> u64 {
    let game = Game::<VARIED>::after(n, ticks);
    spec::checksum((0..n).map(|index| game.unit(index)))
}
