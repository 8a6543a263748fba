use std::f32::consts::PI;

use serde::{Deserialize, Serialize};

use crate::point::sin_cos;
use crate::problem::{Checks, MAX_LENGTH};
use crate::{Footprint, Point, Problem, polygon};

/// The form and size of an area, before it is put anywhere. Edges count as inside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Shape {
    /// A disc around the anchor.
    Circle {
        /// From the anchor to the edge.
        radius: f32,
    },
    /// A disc with a safe middle.
    Donut {
        /// The radius of the safe middle.
        inner: f32,
        /// From the anchor to the outer edge.
        outer: f32,
    },
    /// A slice of a disc that opens forwards from the anchor.
    Cone {
        /// From the anchor to the far edge.
        radius: f32,
        /// The whole opening, in degrees, up to 360.
        angle: f32,
    },
    /// A rectangle centred on the anchor.
    Rect {
        /// From side to side.
        width: f32,
        /// From back to front.
        length: f32,
    },
    /// A rectangle that starts at the anchor and runs forwards.
    Line {
        /// From side to side.
        width: f32,
        /// From the anchor to the far end.
        length: f32,
    },
    /// Two bars that cross at the anchor.
    Cross {
        /// The thickness of each bar.
        width: f32,
        /// From one tip to the opposite tip.
        length: f32,
    },
    /// Any outline that does not touch itself, convex or not.
    Polygon {
        /// 3 to 64 corners in either direction, as offsets from the anchor when facing north.
        points: Vec<Point>,
    },
}

/// Every shape is a slice of a ring or a loop of corners, so outlines and sampling know only these.
pub(crate) enum Form {
    Sector { inner: f32, outer: f32, angle: f32 },
    Corners(Vec<Point>),
}

impl Shape {
    /// The most corners that a polygon may have.
    pub const MAX_POINTS: usize = 64;

    /// This shape anchored at `at`, facing north.
    pub fn at(self, at: Point) -> Footprint {
        Footprint { shape: self, at, facing: 0.0 }
    }

    /// The ground that it covers, in square units.
    pub fn area(&self) -> f32 {
        match self.form() {
            Form::Sector { inner, outer, angle } => {
                PI * (outer * outer - inner * inner) * angle / 360.0
            }
            Form::Corners(corners) => polygon::area(&corners),
        }
    }

    /// Everything that is wrong with its numbers, under paths such as `donut.inner`.
    pub fn problems(&self) -> Vec<Problem> {
        let mut checks = Checks::default();
        let mut lengths = |fields: &[(&str, f32)]| {
            fields.iter().for_each(|&(path, value)| checks.positive(path, value, MAX_LENGTH));
        };
        match *self {
            Self::Circle { radius } => lengths(&[("circle.radius", radius)]),
            Self::Rect { width, length } => {
                lengths(&[("rect.width", width), ("rect.length", length)])
            }
            Self::Line { width, length } => {
                lengths(&[("line.width", width), ("line.length", length)])
            }
            Self::Cone { radius, angle } => {
                lengths(&[("cone.radius", radius)]);
                checks.positive("cone.angle", angle, 360.0);
            }
            Self::Donut { inner, outer } => {
                lengths(&[("donut.inner", inner), ("donut.outer", outer)]);
                if checks.0.is_empty() && inner >= outer {
                    checks.fail(
                        "donut.inner",
                        format!("must be less than outer ({outer}), but is {inner}"),
                    );
                }
            }
            Self::Cross { width, length } => {
                lengths(&[("cross.width", width), ("cross.length", length)]);
                if checks.0.is_empty() && width >= length {
                    checks.fail(
                        "cross.width",
                        format!("must be less than length ({length}), but is {width}"),
                    );
                }
            }
            Self::Polygon { ref points } => check_polygon(points, &mut checks),
        }
        checks.0
    }

    /// `point` is relative to the anchor, with the shape facing north.
    pub(crate) fn contains(&self, point: Point) -> bool {
        let (side, ahead) = (point.x.abs(), -point.z);
        let in_disc = |radius: f32| radius >= 0.0 && point.length_squared() <= radius * radius;
        let in_bar = |width: f32, length: f32| side <= width / 2.0 && ahead.abs() <= length / 2.0;
        match *self {
            Self::Circle { radius } => in_disc(radius),
            Self::Donut { inner, outer } => {
                in_disc(outer) && point.length_squared() >= inner * inner
            }
            Self::Cone { radius, angle } => {
                let (sin, cos) = sin_cos(angle / 2.0);
                in_disc(radius) && side * cos <= ahead * sin
            }
            Self::Rect { width, length } => in_bar(width, length),
            Self::Line { width, length } => side <= width / 2.0 && (0.0..=length).contains(&ahead),
            Self::Cross { width, length } => in_bar(width, length) || in_bar(length, width),
            Self::Polygon { ref points } => polygon::contains(points, point),
        }
    }

    pub(crate) fn form(&self) -> Form {
        let bar = |width: f32, front: f32, back: f32| {
            let x = width / 2.0;
            Form::Corners(vec![
                Point::new(-x, front),
                Point::new(x, front),
                Point::new(x, back),
                Point::new(-x, back),
            ])
        };
        match *self {
            Self::Circle { radius } => Form::Sector { inner: 0.0, outer: radius, angle: 360.0 },
            Self::Donut { inner, outer } => Form::Sector { inner, outer, angle: 360.0 },
            Self::Cone { radius, angle } => Form::Sector { inner: 0.0, outer: radius, angle },
            Self::Rect { width, length } => bar(width, -length / 2.0, length / 2.0),
            Self::Line { width, length } => bar(width, -length, 0.0),
            Self::Cross { width, length } => {
                let (near, far) = (width / 2.0, length / 2.0);
                let arm =
                    [Point::new(-near, -far), Point::new(near, -far), Point::new(near, -near)];
                let arms = [0.0, 90.0, 180.0, 270.0]
                    .map(|turn| arm.map(|corner| corner.turned(sin_cos(turn))));
                Form::Corners(arms.concat())
            }
            Self::Polygon { ref points } => Form::Corners(points.clone()),
        }
    }
}

fn check_polygon(points: &[Point], checks: &mut Checks) {
    const PATH: &str = "polygon.points";
    let count = points.len();
    if !(3..=Shape::MAX_POINTS).contains(&count) {
        return checks
            .fail(PATH, format!("must have 3 to {} corners, but has {count}", Shape::MAX_POINTS));
    }
    for (i, point) in points.iter().enumerate() {
        let path = format!("{PATH}[{i}]");
        checks.nested(&path, point.problems());
        if i > 0 && *point == points[i - 1] {
            checks.fail(&path, "repeats the corner before it; remove one".to_owned());
        } else if i == count - 1 && *point == points[0] {
            checks.fail(
                &path,
                "repeats the first corner; remove it, as the outline closes by itself".to_owned(),
            );
        }
    }
    if !checks.0.is_empty() {
        return;
    }
    if let Some((i, j)) = polygon::crossing(points) {
        checks.fail(
            PATH,
            format!("must not touch itself, but the edges from corners {i} and {j} meet"),
        );
    } else if polygon::area(points) == 0.0 {
        checks.fail(PATH, "must enclose some ground, but all corners lie on one line".to_owned());
    }
}
