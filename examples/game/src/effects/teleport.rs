use super::Invulnerable;
use crate::{Game, Pose, Sound, floor};
use effect_core::prelude::*;
use effect_vfx::{Color, Point};
use serde::{Deserialize, Serialize};

/// The first half of a teleport. Unless it is interrupted, it leads to [`TeleportAppear`].
#[derive(Clone, Serialize, Deserialize)]
pub struct TeleportAway {
    /// Where to appear.
    pub to: Point,
}

#[effect(active, duration = 0.5, freeze)]
impl TeleportAway {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.units[cx.entity].animator.play(Pose::TeleportAway);
    }

    fn draw(&self, cx: &mut DrawCx<Game>) {
        let left = cx.instance().fraction_left().unwrap_or(0.0);
        cx.canvas.ring(floor::inside(self.to), 0.5 + 2.0 * left, Color::WHITE);
    }

    fn end(&self, cx: &mut Cx<Game>, why: End) {
        let unit = &mut cx.world.units[cx.entity];
        unit.animator.reset();
        // After an interruption the slot belongs to the newcomer, and `set_active` is refused.
        if !why.is_interrupted() {
            unit.agent.place(self.to);
            cx.world.set_active(cx.entity, TeleportAppear);
        }
    }
}

/// The second half of a teleport.
#[derive(Clone, Serialize, Deserialize)]
pub struct TeleportAppear;

#[effect(active, duration = 0.25, freeze)]
impl TeleportAppear {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.units[cx.entity].animator.play(Pose::TeleportAppear);
        cx.world.add_passive(cx.entity, Invulnerable);
        cx.world.raise(Sound::Pop, cx.entity);
    }

    fn end(&self, cx: &mut Cx<Game>, why: End) {
        if why.is_interrupted() {
            cx.world.units[cx.entity].animator.reset();
        }
    }
}
