//! Movement, and what each lock does to it.

use crate::floor;
use effect_core::{On, Stat};
use effect_vfx::Point;
use serde::{Deserialize, Serialize};

/// Walking speed, in units a second. Effects change it with a `#[modifier]`.
#[derive(Clone, Copy, Debug, PartialEq, Stat)]
pub struct Speed(pub f32);

/// A body that moves on the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agent {
    /// Where it is.
    pub position: Point,
    /// Where it was a tick ago.
    pub previous: Point,
    /// In units a second.
    pub velocity: Point,
    /// The share of its velocity that it loses in each step.
    pub friction: f32,
    /// The way it last walked, of length 1.
    pub facing: Point,
    input_override: Option<Point>,
}

impl Agent {
    pub(crate) fn at(position: Point) -> Self {
        Agent {
            position,
            previous: position,
            velocity: Point::ORIGIN,
            friction: 0.5,
            facing: Point::new(1.0, 0.0),
            input_override: None,
        }
    }

    /// Where to draw it, `alpha` of the way through the last tick's move.
    pub fn drawn_at(&self, alpha: f32) -> Point {
        self.previous + (self.position - self.previous) * alpha
    }

    /// Replaces the input of the next step alone, even while movement inputs are disabled.
    pub fn override_input_for_next_step(&mut self, input: Point) {
        self.input_override = Some(input);
    }

    /// Moves it at once. It is not drawn sliding there.
    pub fn place(&mut self, position: Point) {
        self.position = floor::inside(position);
        self.previous = self.position;
    }

    pub(crate) fn face(&mut self, direction: Point) {
        if direction != Point::ORIGIN {
            self.facing = direction;
        }
    }

    pub(crate) fn step(&mut self, input: Point, base: Speed, on: On<crate::Game>, dt: f32) {
        let input = if on.movement_inputs_disabled() { Point::ORIGIN } else { input };
        let input = self.input_override.take().unwrap_or(input);
        if on.is_frozen() {
            self.velocity = Point::ORIGIN;
        } else {
            let wanted = input * on.modify(base).0;
            self.velocity = self.velocity + (wanted - self.velocity) * self.friction;
            self.face(input);
        }
        self.previous = self.position;
        self.position = floor::inside(self.position + self.velocity * dt);
    }
}
