use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use crate::problem::{Checks, MAX_LENGTH, Problem};

/// A place on the ground. `x` runs east and `z` south; height is `y`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Point {
    /// Distance east of the origin.
    pub x: f32,
    /// Distance south of the origin.
    pub z: f32,
}

impl Point {
    /// The middle of the world.
    pub const ORIGIN: Self = Self::new(0.0, 0.0);

    /// The point `x` east and `z` south of the origin.
    pub const fn new(x: f32, z: f32) -> Self {
        Self { x, z }
    }

    /// The point `distance` from the origin towards `bearing`, in degrees clockwise from north.
    pub fn polar(bearing: f32, distance: f32) -> Self {
        let (sin, cos) = sin_cos(bearing);
        Self::new(sin * distance, -cos * distance)
    }

    /// The distance to `other`.
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length_squared().sqrt()
    }

    /// The facing that looks from here at `target`, in degrees clockwise from north.
    /// North, if the two are the same point.
    pub fn bearing_to(self, target: Self) -> f32 {
        libm::atan2(f64::from(target.x - self.x), f64::from(self.z - target.z)).to_degrees() as f32
    }

    /// The position in space, `[x, y, z]`, that is `height` above this point.
    pub const fn raised(self, height: f32) -> [f32; 3] {
        [self.x, height, self.z]
    }

    pub(crate) fn length_squared(self) -> f32 {
        self.dot(self)
    }

    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.z * other.z
    }

    pub(crate) fn cross(self, other: Self) -> f32 {
        self.x * other.z - self.z * other.x
    }

    /// Turned clockwise about the origin, seen from above.
    pub(crate) fn turned(self, (sin, cos): (f32, f32)) -> Self {
        Self::new(self.x * cos - self.z * sin, self.x * sin + self.z * cos)
    }

    pub(crate) fn problems(self) -> Vec<Problem> {
        let mut checks = Checks::default();
        checks.within("x", self.x, -MAX_LENGTH..=MAX_LENGTH);
        checks.within("z", self.z, -MAX_LENGTH..=MAX_LENGTH);
        checks.0
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.z + other.z)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.z - other.z)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.z * factor)
    }
}

/// The standard library's trigonometry differs between platforms and libm's does not. Quarter turns
/// are taken out first, so that a shape facing east has its edges exactly where its numbers say.
pub(crate) fn sin_cos(degrees: f32) -> (f32, f32) {
    let degrees = f64::from(degrees);
    let quarters = libm::floor(degrees / 90.0);
    let (sin, cos) = libm::sincos((degrees - quarters * 90.0).to_radians());
    let (sin, cos) = (sin as f32, cos as f32);
    match (quarters as i64).rem_euclid(4) {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}
