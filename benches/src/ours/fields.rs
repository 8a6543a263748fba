//! The battle with effects whose numbers are fields.

use crate::spec::{self, Kind, Unit};
use effect_core::prelude::*;

battle_only!();
world!(usize);
battle!(
    Poison { damage: 1.0 },
    Slow { _factor: 0.5 },
    Regen { heal: 0.125 },
    Stun { _pose: 3 },
    Dash { speed: 8.0, _saved_friction: 0.0 }
);

impl Game {
    fn prepare(&mut self) {}

    fn key(index: usize) -> usize {
        index
    }
}

#[derive(Clone)]
struct Poison {
    damage: f32,
}

#[effect(passive, duration = ticks(Kind::Poison.ticks()), period = ticks(spec::POISON_PERIOD))]
impl Poison {
    fn periodic(&self, cx: &mut Cx<Game>) {
        cx.world.units[cx.entity].hp -= self.damage;
    }
}

#[derive(Clone)]
struct Slow {
    _factor: f32,
}

#[effect(passive, world = Game, duration = ticks(Kind::Slow.ticks()))]
impl Slow {}

#[derive(Clone)]
struct Regen {
    heal: f32,
}

#[effect(passive, duration = ticks(Kind::Regen.ticks()))]
impl Regen {
    fn update(&self, cx: &mut Cx<Game>) {
        cx.world.units[cx.entity].hp += self.heal;
    }
}

#[derive(Clone)]
struct Stun {
    _pose: u32,
}

#[effect(active, world = Game, duration = ticks(Kind::Stun.ticks()), freeze)]
impl Stun {}

#[derive(Clone)]
struct Dash {
    speed: f32,
    _saved_friction: f32,
}

#[effect(active, duration = ticks(Kind::Dash.ticks()), disable_movement_inputs)]
impl Dash {
    fn update(&self, cx: &mut Cx<Game>) {
        cx.world.units[cx.entity].x += self.speed;
    }
}
