//! What a player, the script or the AI asks of a unit.

use effect_vfx::Point;
use serde::{Deserialize, Serialize};

/// One unit's controls for one tick. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// East if positive, west if negative.
    pub x: i8,
    /// South if positive, north if negative.
    pub z: i8,
    /// The button that was pressed.
    pub action: Option<Action>,
}

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// Roll forwards.
    Dash,
    /// Strike everyone in front.
    Swing,
    /// Vanish, and appear further on.
    Teleport,
    /// Electrocute the foes nearby.
    Zap,
    /// Frighten the foes nearby.
    Roar,
    /// Channel a beam at the weakest foe in range.
    Beam,
    /// Eat, to heal and to swing faster.
    Eat,
}

impl Input {
    /// Walks towards `x` and `z`.
    pub const fn walk(x: i8, z: i8) -> Self {
        Input { x, z, action: None }
    }

    /// Presses a button, standing still.
    pub const fn act(action: Action) -> Self {
        Input { x: 0, z: 0, action: Some(action) }
    }

    pub(crate) fn direction(self) -> Point {
        direction(Point::ORIGIN, Point::new(self.x.into(), self.z.into()))
    }
}

/// The way from one point to another, of length 1, or nothing if they are the same.
pub(crate) fn direction(from: Point, to: Point) -> Point {
    let distance = from.distance(to);
    if distance > 0.0 { (to - from) * distance.recip() } else { Point::ORIGIN }
}
