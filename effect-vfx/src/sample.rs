use crate::point::sin_cos;
use crate::shape::Form;
use crate::{Footprint, Point, polygon};

/// SplitMix64. It is written out because replays depend on the exact stream, which no upgrade may change.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    /// Uniform in `0.0..1.0`.
    pub(crate) fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) >> 40) as f32 / (1 << 24) as f32
    }
}

enum Region {
    Sector {
        inner: f32,
        outer: f32,
        angle: f32,
    },
    /// Each triangle, with the area of all up to and including it.
    Triangles(Vec<(f32, [Point; 3])>),
}

pub(crate) struct Samples<'a> {
    footprint: &'a Footprint,
    turn: (f32, f32),
    region: Region,
    random: Random,
}

impl<'a> Samples<'a> {
    pub(crate) fn new(footprint: &'a Footprint, seed: u64) -> Self {
        let region = match footprint.shape.form() {
            Form::Sector { inner, outer, angle } => Region::Sector { inner, outer, angle },
            Form::Corners(corners) => {
                let running =
                    polygon::triangles(&corners).into_iter().scan(0.0, |total, triangle| {
                        *total += polygon::area(&triangle);
                        Some((*total, triangle))
                    });
                Region::Triangles(running.collect())
            }
        };
        Self { footprint, turn: sin_cos(footprint.facing), region, random: Random(seed) }
    }

    fn candidate(&mut self) -> Option<Point> {
        let (u, v) = (self.random.unit(), self.random.unit());
        let local = match self.region {
            Region::Sector { inner, outer, angle } => {
                let spread = outer * outer - inner * inner;
                (spread * angle > 0.0)
                    .then(|| Point::polar(angle * (u - 0.5), (inner * inner + spread * v).sqrt()))?
            }
            Region::Triangles(ref triangles) => {
                let pick = triangles.last()?.0 * self.random.unit();
                let (_, [a, b, c]) =
                    *triangles.get(triangles.partition_point(|&(total, _)| total <= pick))?;
                let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
                a + (b - a) * u + (c - a) * v
            }
        };
        Some(self.footprint.at + local.turned(self.turn))
    }
}

impl Iterator for Samples<'_> {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        // Rounding can push a point just over the edge. The limit ends the search in a shape with no inside.
        let footprint = self.footprint;
        (0..64).find_map(|_| self.candidate().filter(|&point| footprint.contains(point)))
    }
}
