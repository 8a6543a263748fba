use crate::{Game, Pose, Sound};
use effect_core::prelude::*;
use effect_vfx::{Color, LineStyle, Point};
use serde::{Deserialize, Serialize};

/// A roll in a straight line. Input is ignored but the agent still moves, so the effect drives it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Dash {
    velocity: Point,
    saved_friction: f32,
}

impl Dash {
    /// A dash along `direction`, which has length 1.
    pub fn towards(direction: Point) -> Self {
        Dash { velocity: direction * 16.0, saved_friction: 0.0 }
    }
}

#[effect(active, duration = 0.3, disable_movement_inputs)]
impl Dash {
    fn start(&mut self, cx: &mut Cx<Game>) {
        let unit = &mut cx.world.units[cx.entity];
        self.saved_friction = std::mem::take(&mut unit.agent.friction);
        unit.animator.play(Pose::DodgeRoll);
        cx.world.raise(Sound::Whoosh, cx.entity);
    }

    fn update(&self, cx: &mut Cx<Game>) {
        cx.world.units[cx.entity].agent.velocity = self.velocity;
    }

    fn draw(&self, cx: &mut DrawCx<Game>) {
        let at = cx.world.drawn_at(cx.entity, cx.alpha);
        let tail = at - self.velocity * cx.instance().elapsed_secs();
        cx.canvas.line(tail.raised(0.2), at.raised(0.2), LineStyle::Arrows, Color::WHITE);
    }

    // Whatever ended it, put back all that was changed.
    fn end(&self, cx: &mut Cx<Game>, why: End) {
        let unit = &mut cx.world.units[cx.entity];
        unit.agent.friction = self.saved_friction;
        unit.agent.velocity = Point::ORIGIN;
        // A one-shot that is left to finish returns to idle by itself.
        if why.is_interrupted() {
            unit.animator.reset();
        }
    }
}
