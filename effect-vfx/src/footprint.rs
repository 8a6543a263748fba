use serde::{Deserialize, Serialize};

use crate::point::sin_cos;
use crate::problem::Checks;
use crate::sample::Samples;
use crate::shape::Form;
use crate::{Point, Problem, Shape};

/// A shape put on the ground: what is tested for hits, and what is drawn.
///
/// Its methods use only IEEE arithmetic and `libm`, so they give the same answers on every platform.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Footprint {
    /// Its form and size.
    pub shape: Shape,
    /// Where its anchor stands.
    #[serde(default)]
    pub at: Point,
    /// Where it points, in degrees clockwise from north: 90 is east.
    #[serde(default)]
    pub facing: f32,
}

impl Footprint {
    /// Turned to `facing`, in degrees clockwise from north.
    #[must_use]
    pub fn facing(self, facing: f32) -> Self {
        Self { facing, ..self }
    }

    /// Turned so that it points at `target`.
    #[must_use]
    pub fn aimed_at(self, target: Point) -> Self {
        Self { facing: self.at.bearing_to(target), ..self }
    }

    /// Whether something that stands at `point` is hit. Edges count as inside.
    ///
    /// Allocates nothing. Constant time, or linear in a polygon's corners.
    pub fn contains(&self, point: Point) -> bool {
        let (sin, cos) = sin_cos(self.facing);
        self.shape.contains((point - self.at).turned((-sin, cos)))
    }

    /// Its boundary as closed loops whose first point is not repeated: two for a donut, else one.
    ///
    /// Chords stray at most `tolerance` from the arc, down to what 4,096 of them can do.
    pub fn outline(&self, tolerance: f32) -> Vec<Vec<Point>> {
        let mut loops = match self.shape.form() {
            Form::Corners(corners) => vec![corners],
            Form::Sector { inner, outer, angle } => {
                let mut rim = arc(outer, angle, tolerance);
                if angle < 360.0 {
                    rim.extend([Point::polar(angle / 2.0, outer), Point::ORIGIN]);
                }
                if inner > 0.0 { vec![rim, arc(inner, angle, tolerance)] } else { vec![rim] }
            }
        };
        let turn = sin_cos(self.facing);
        for point in loops.iter_mut().flatten() {
            *point = self.at + point.turned(turn);
        }
        loops
    }

    /// Endless points spread uniformly over it, each of which it [`contains`](Self::contains).
    ///
    /// A seed always gives the same points. A footprint that covers no ground gives none.
    /// Straight-edged shapes allocate once, and each point then takes a binary search.
    pub fn samples(&self, seed: u64) -> impl Iterator<Item = Point> {
        Samples::new(self, seed)
    }

    /// Everything that is wrong with its numbers.
    pub fn problems(&self) -> Vec<Problem> {
        let mut checks = Checks::default();
        checks.nested("shape", self.shape.problems());
        checks.nested("at", self.at.problems());
        if !self.facing.is_finite() {
            checks.fail("facing", format!("must be a number of degrees, but is {}", self.facing));
        }
        checks.0
    }
}

/// An arc centred on north, without its last point.
fn arc(radius: f32, angle: f32, tolerance: f32) -> Vec<Point> {
    let widest_chord =
        2.0 * libm::acos(1.0 - f64::from(tolerance / radius).clamp(0.0, 0.25)).to_degrees();
    let chords = ((f64::from(angle) / widest_chord).ceil() as u32).clamp(1, 4096);
    (0..chords).map(|i| Point::polar(angle * (i as f32 / chords as f32 - 0.5), radius)).collect()
}
