//! Statuses that move their holder, or change how it moves.

use effect_core::prelude::*;
use effect_vfx::{Color, LineStyle, Point};
use serde::{Deserialize, Serialize};

use super::looks_along;
use crate::checks::{FAR, outside, report};
use crate::services::{Advice, Speed};
use crate::{Raid, Services};

/// Multiplies walking speed.
#[derive(Clone, Serialize, Deserialize)]
struct MovementSpeed {
    multiplier: f32,
}

#[effect(passive, world = Raid, check = Self::check)]
impl MovementSpeed {
    #[modifier]
    fn scale(&self, speed: &mut Speed) {
        speed.0 *= self.multiplier;
    }
}

impl MovementSpeed {
    fn check(&self, problems: &mut Problems) {
        report(problems, outside("multiplier", self.multiplier, 0.0..=10.0));
    }
}

/// Raised on a unit once a push has landed, so never for one that an immunity refused.
#[derive(EffectEvent)]
struct Pushed {
    bearing: f32,
    distance: f32,
}

/// Throws its holder away from its source, or backwards if they stand on one spot.
///
/// Whether it can be resisted is up to the template, which may carry the tag `Knockback`.
#[derive(Clone, Serialize, Deserialize)]
struct Push {
    distance: f32,
    /// The top of the arc.
    #[serde(default)]
    height: f32,
}

#[effect(active, duration = 0.5, disable_movement_inputs, check = Self::check)]
impl Push {
    fn start(&self, cx: &mut Cx<Raid>) {
        let at = cx.world.position(cx.entity);
        let from = cx.source().map(|source| cx.world.position(source)).filter(|&from| from != at);
        let bearing = from.map_or(cx.world.facing(cx.entity) + 180.0, |from| from.bearing_to(at));
        let mut pushed = Pushed { bearing, distance: self.distance };
        cx.world.run_hooks(cx.entity, &mut pushed);
        let seconds = cx.instance().remaining_secs().unwrap_or(1.0);
        cx.world.set_course(cx.entity, Point::polar(bearing, pushed.distance / seconds));
    }

    fn update(&self, cx: &mut Cx<Raid>) {
        let left = cx.instance().fraction_left().unwrap_or(0.0);
        cx.world.lift(cx.entity, self.height * 4.0 * left * (1.0 - left));
        cx.world.carry(cx.entity, cx.dt);
    }

    fn end(&self, cx: &mut Cx<Raid>, _why: End) {
        cx.world.lift(cx.entity, 0.0);
    }
}

impl Push {
    fn check(&self, problems: &mut Problems) {
        report(problems, outside("distance", self.distance, 0.0..=FAR));
        report(problems, outside("height", self.height, 0.0..=FAR));
    }
}

/// Scales the next push that lands by how its holder is turned, and is used up by it.
#[derive(Clone, Serialize, Deserialize)]
struct DirectionalKnockback {
    face: Face,
    /// The multiplier for a holder that is turned as asked.
    right: f32,
    wrong: f32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Face {
    Toward,
    Away,
}

#[effect(passive, check = Self::check)]
impl DirectionalKnockback {
    #[hook]
    fn scale(&self, cx: &mut Cx<Raid>, pushed: &mut Pushed) {
        let wanted = pushed.bearing + 180.0 + self.degrees_off_source();
        let turned_right = looks_along(cx.world.facing(cx.entity), wanted);
        pushed.distance *= if turned_right { self.right } else { self.wrong };
        cx.finish();
    }

    #[modifier]
    fn advise(&self, this: Instance<Raid>, advice: &mut Advice) {
        advice.face = this.source().map(|source| (source, self.degrees_off_source()));
    }
}

impl DirectionalKnockback {
    fn degrees_off_source(&self) -> f32 {
        match self.face {
            Face::Toward => 0.0,
            Face::Away => 180.0,
        }
    }

    fn check(&self, problems: &mut Problems) {
        report(problems, outside("right", self.right, 0.0..=10.0));
        report(problems, outside("wrong", self.wrong, 0.0..=10.0));
    }
}

/// Turns its holder and walks it straight on, whatever its player wants.
#[derive(Clone, Serialize, Deserialize)]
struct ForcedWalk {
    speed: f32,
    /// Degrees clockwise from where the holder was looking.
    #[serde(default)]
    turn: f32,
}

#[effect(active, duration = 2.0, disable_movement_inputs, check = Self::check)]
impl ForcedWalk {
    fn start(&self, cx: &mut Cx<Raid>) {
        let facing = cx.world.facing(cx.entity) + self.turn;
        cx.world.face(cx.entity, facing);
        cx.world.set_course(cx.entity, Point::polar(facing, self.speed));
    }

    fn update(&self, cx: &mut Cx<Raid>) {
        cx.world.carry(cx.entity, cx.dt);
    }

    fn draw(&self, cx: &mut DrawCx<Raid>) {
        let from = cx.world.drawn_position(cx.entity, cx.alpha);
        let ahead = self.speed * cx.instance().remaining_secs().unwrap_or(1.0);
        let to = from + Point::polar(cx.world.facing(cx.entity), ahead);
        cx.canvas.line(from.raised(0.2), to.raised(0.2), LineStyle::Arrows, Color::DANGER);
    }
}

impl ForcedWalk {
    fn check(&self, problems: &mut Problems) {
        report(problems, outside("speed", self.speed, 0.0..=FAR));
        report(problems, outside("turn", self.turn, -360.0..=360.0));
    }
}
