//! Three effects, each with its own drawing.

use crate::{EDGE, RADIUS, Unit};
use bevy::color::palettes::css::{AQUA, GOLD, ORANGE_RED};
use bevy::prelude::*;
use effect_bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// Where the holder is in this frame, and the effect's age in seconds.
fn place_and_age(cx: &DrawCx<BevyWorld>) -> Option<(Vec2, f32)> {
    let age = cx.instance().elapsed_secs() + cx.alpha * cx.world.effects().dt();
    Some((cx.world.get::<Unit>(cx.entity)?.shown_at(cx.alpha), age))
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Dash {
    pub(crate) speed: f32,
    pub(crate) from: Vec2,
}

#[effect(active, duration = 0.5, disable_movement_inputs)]
impl Dash {
    fn start(&mut self, cx: &Cx<BevyWorld>) {
        self.from = cx.world.get::<Unit>(cx.entity).map_or(self.from, |unit| unit.at);
    }

    fn update(&self, cx: &mut Cx<BevyWorld>) {
        if let Some(mut unit) = cx.world.get_mut::<Unit>(cx.entity) {
            unit.at.x = (unit.at.x + self.speed * unit.heading * cx.dt).clamp(-EDGE, EDGE);
        }
    }

    fn draw(&self, cx: &mut DrawCx<BevyWorld>) {
        let Some((at, _)) = place_and_age(cx) else { return };
        for along in [0.2, 0.4, 0.6, 0.8] {
            cx.canvas.gizmos.circle_2d(self.from.lerp(at, along), RADIUS * along, AQUA);
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Stun;

#[effect(active, duration = 3.0, freeze)]
impl Stun {
    fn draw(&self, cx: &mut DrawCx<BevyWorld>) {
        let Some((at, age)) = place_and_age(cx) else { return };
        let left = cx.instance().fraction_left().unwrap_or(1.0);
        cx.canvas.gizmos.arc_2d(at, TAU * left, RADIUS + 8.0, GOLD);
        for star in [0.0, 1.0, 2.0] {
            let orbit = Vec2::from_angle(TAU * (age + star / 3.0)) * Vec2::new(RADIUS, 6.0);
            cx.canvas.gizmos.cross_2d(at + Vec2::Y * 2.0 * RADIUS + orbit, 5.0, GOLD);
        }
    }
}

/// Its numbers come from the catalog.
#[derive(Clone, Serialize, Deserialize)]
struct Burn {
    damage: f32,
    flames: u8,
}

#[effect(passive)]
impl Burn {
    fn periodic(&self, cx: &mut Cx<BevyWorld>) {
        if let Some(mut unit) = cx.world.get_mut::<Unit>(cx.entity) {
            unit.health = (unit.health - self.damage).max(0.0);
        }
    }

    fn draw(&self, cx: &mut DrawCx<BevyWorld>) {
        let Some((at, age)) = place_and_age(cx) else { return };
        for flame in (0..self.flames).map(f32::from) {
            let out = Vec2::from_angle(TAU * flame / f32::from(self.flames));
            let length = 12.0 + 6.0 * (9.0 * age + 2.0 * flame).sin();
            cx.canvas.gizmos.ray_2d(at + out * (RADIUS + 3.0), out * length, ORANGE_RED);
        }
    }
}
