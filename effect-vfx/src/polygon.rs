//! Geometry of closed loops of straight edges.

use crate::Point;

fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn lies_on((a, b): (Point, Point), point: Point) -> bool {
    (b - a).cross(point - a) == 0.0 && (a - point).dot(b - point) <= 0.0
}

fn x_at((a, b): (Point, Point), z: f32) -> f32 {
    a.x + (b.x - a.x) * (z - a.z) / (b.z - a.z)
}

pub(crate) fn contains(corners: &[Point], point: Point) -> bool {
    let crossed = |&(a, b): &(Point, Point)| {
        (a.z > point.z) != (b.z > point.z) && point.x < x_at((a, b), point.z)
    };
    edges(corners).filter(crossed).count() % 2 == 1
        || edges(corners).any(|edge| lies_on(edge, point))
}

pub(crate) fn area(corners: &[Point]) -> f32 {
    edges(corners).map(|(a, b)| (a - corners[0]).cross(b - corners[0])).sum::<f32>().abs() / 2.0
}

/// The first two edges that touch although they are not neighbours, each named by its first corner.
pub(crate) fn crossing(corners: &[Point]) -> Option<(usize, usize)> {
    let straddles = |(a, b): (Point, Point), (c, d): (Point, Point)| {
        (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0
    };
    let ends_on = |edge, (c, d)| lies_on(edge, c) || lies_on(edge, d);
    let edges: Vec<_> = edges(corners).collect();
    let last = edges.len().saturating_sub(1);
    (0..last)
        .flat_map(|i| (i + 2..=last).map(move |j| (i, j)))
        .filter(|&pair| pair != (0, last))
        .find(|&(i, j)| {
            let (e, f) = (edges[i], edges[j]);
            (straddles(e, f) && straddles(f, e)) || ends_on(e, f) || ends_on(f, e)
        })
}

/// Cuts the inside into east-west strips at every corner, which works for concave loops too.
pub(crate) fn triangles(corners: &[Point]) -> Vec<[Point; 3]> {
    let mut levels: Vec<f32> = corners.iter().map(|corner| corner.z).collect();
    levels.sort_by(f32::total_cmp);
    levels.dedup();
    let mut triangles = Vec::new();
    let mut sides = Vec::new();
    for strip in levels.windows(2) {
        let (north, south) = (strip[0], strip[1]);
        let spanning = edges(corners).filter(|(a, b)| (a.z > north) != (b.z > north));
        sides.clear();
        sides.extend(spanning.map(|edge| [north, south].map(|z| Point::new(x_at(edge, z), z))));
        sides.sort_by(|a, b| (a[0].x + a[1].x).total_cmp(&(b[0].x + b[1].x)));
        for pair in sides.chunks_exact(2) {
            let (west, east) = (pair[0], pair[1]);
            triangles.extend([[west[0], east[0], east[1]], [west[0], east[1], west[1]]]);
        }
    }
    triangles
}
