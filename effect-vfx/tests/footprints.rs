//! Hit tests, outlines and sampling.

mod common;

use common::footprints;
use effect_vfx::{Footprint, Point, Shape};

fn polygon(points: &[(f32, f32)]) -> Shape {
    Shape::Polygon { points: points.iter().map(|&(x, z)| Point::new(x, z)).collect() }
}

/// The centres of `side` by `side` cells that cover every test footprint.
fn lattice(side: usize) -> impl Iterator<Item = Point> {
    let coordinate = move |i: usize| (i as f32 + 0.5) / side as f32 * 24.0 - 12.0;
    (0..side * side).map(move |i| Point::new(coordinate(i % side), coordinate(i / side)))
}

#[test]
fn edges_hit_and_the_ground_just_past_them_does_not_at_every_quarter_turn() {
    let notched = polygon(&[(0.0, 0.0), (4.0, 0.0), (4.0, 4.0), (2.0, 2.0), (0.0, 4.0)]);
    // The shape, a point on its edge when facing north, and the way out from there.
    let cases = [
        (Shape::Circle { radius: 5.0 }, (3.0, 4.0), (1.0, 0.0)),
        (Shape::Donut { inner: 2.0, outer: 5.0 }, (0.0, 2.0), (0.0, -1.0)),
        (Shape::Donut { inner: 2.0, outer: 5.0 }, (5.0, 0.0), (1.0, 0.0)),
        (Shape::Cone { radius: 5.0, angle: 90.0 }, (2.0, -2.0), (1.0, 0.0)),
        (Shape::Cone { radius: 5.0, angle: 90.0 }, (0.0, 0.0), (0.0, 1.0)),
        (Shape::Cone { radius: 5.0, angle: 180.0 }, (-3.0, 0.0), (0.0, 1.0)),
        (Shape::Cone { radius: 5.0, angle: 270.0 }, (2.0, 2.0), (0.0, 1.0)),
        (Shape::Cone { radius: 5.0, angle: 360.0 }, (0.0, 5.0), (0.0, 1.0)),
        (Shape::Rect { width: 2.0, length: 6.0 }, (1.0, 3.0), (0.0, 1.0)),
        (Shape::Line { width: 2.0, length: 6.0 }, (1.0, 0.0), (0.0, 1.0)),
        (Shape::Line { width: 2.0, length: 6.0 }, (-1.0, -6.0), (-1.0, 0.0)),
        (Shape::Cross { width: 2.0, length: 8.0 }, (1.0, 1.0), (1.0, 1.0)),
        (Shape::Cross { width: 2.0, length: 8.0 }, (-4.0, 0.0), (-1.0, 0.0)),
        (notched.clone(), (2.0, 2.0), (0.0, 1.0)),
        (notched, (4.0, 1.0), (1.0, 0.0)),
    ];
    let anchor = Point::new(10.0, -20.0);
    for (shape, (x, z), (dx, dz)) in cases {
        let (mut edge, mut out) = (Point::new(x, z), Point::new(dx, dz) * 0.001);
        for facing in [-360.0, 90.0, 180.0, -90.0] {
            let footprint = shape.clone().at(anchor).facing(facing);
            assert!(footprint.contains(anchor + edge), "{footprint:?} misses {edge:?}");
            assert!(!footprint.contains(anchor + edge + out), "{footprint:?} hits past {edge:?}");
            [edge, out] = [edge, out].map(|p| Point::new(-p.z, p.x));
        }
    }
}

#[test]
fn an_aimed_line_hits_its_target_and_not_the_opposite_side() {
    let anchor = Point::new(3.0, 4.0);
    for offset in lattice(10) {
        let line = Shape::Line { width: 0.01, length: 20.0 }.at(anchor).aimed_at(anchor + offset);
        assert!(line.contains(anchor + offset) && !line.contains(anchor - offset), "{offset:?}");
    }
    assert_eq!(anchor.bearing_to(anchor), 0.0);
    assert_eq!(anchor.bearing_to(anchor + Point::new(1.0, 0.0)), 90.0);
}

#[test]
fn a_position_that_is_not_a_number_is_never_hit() {
    for footprint in footprints() {
        assert!(!footprint.contains(Point::new(f32::NAN, 0.0)), "{footprint:?}");
        assert!(!footprint.contains(Point::new(0.0, f32::INFINITY)), "{footprint:?}");
    }
}

#[test]
fn outline_area_and_hit_test_describe_the_same_ground() {
    for footprint in footprints() {
        let loops: Vec<Footprint> = footprint
            .outline(0.002)
            .into_iter()
            .map(|points| Shape::Polygon { points }.at(Point::ORIGIN))
            .collect();
        let enclosed =
            |point| loops.iter().filter(|outline| outline.contains(point)).count() % 2 == 1;
        let disputed =
            lattice(60).filter(|&point| enclosed(point) != footprint.contains(point)).count();
        assert!(disputed <= 2, "{disputed} points differ for {footprint:?}");

        let area = footprint.shape.area();
        let outlined = loops[0].shape.area() - loops.get(1).map_or(0.0, |hole| hole.shape.area());
        assert!(
            (outlined / area - 1.0).abs() < 0.002,
            "{outlined} against {area} for {footprint:?}"
        );
    }
}

#[test]
fn outlines_keep_to_the_tolerance_and_survive_a_useless_one() {
    let circle = Shape::Circle { radius: 10.0 }.at(Point::ORIGIN);
    for tolerance in [0.5, 0.05, 0.005] {
        let rim = &circle.outline(tolerance)[0];
        let sag = 10.0 - ((rim[0] + rim[1]) * 0.5).distance(Point::ORIGIN);
        assert!(sag <= tolerance && sag > tolerance / 2.0, "{sag} at {tolerance}");
    }
    assert_eq!(circle.outline(0.0)[0].len(), 4096);
    assert!(circle.outline(1e9)[0].len() >= 4);
}

#[test]
fn samples_are_uniform_and_all_hit() {
    const SAMPLES: usize = 10_000;
    let cell =
        |point: Point| ((point.z + 12.0) / 1.5) as usize * 16 + ((point.x + 12.0) / 1.5) as usize;
    for footprint in footprints().into_iter().skip(1).step_by(3) {
        let (mut ground, mut seen) = ([0.0_f64; 256], [0.0_f64; 256]);
        lattice(640)
            .filter(|&point| footprint.contains(point))
            .for_each(|point| ground[cell(point)] += 1.0);
        for point in footprint.samples(7).take(SAMPLES) {
            assert!(footprint.contains(point));
            seen[cell(point)] += 1.0;
        }
        assert_eq!(seen.iter().sum::<f64>(), SAMPLES as f64);

        let per_point = SAMPLES as f64 / ground.iter().sum::<f64>();
        let cells: Vec<_> = ground
            .iter()
            .map(|g| g * per_point)
            .zip(seen)
            .filter(|&(expected, _)| expected >= 10.0)
            .collect();
        let chi_squared: f64 =
            cells.iter().map(|(expected, seen)| (seen - expected).powi(2) / expected).sum();
        let freedom = cells.len() as f64;
        assert!(
            chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(),
            "{chi_squared} in {freedom} cells for {footprint:?}"
        );
    }
}

#[test]
fn another_seed_gives_other_points() {
    for footprint in footprints() {
        assert_ne!(footprint.samples(1).next(), footprint.samples(2).next());
    }
}

#[test]
fn a_shape_without_ground_gives_no_samples() {
    let shapes = [
        Shape::Circle { radius: 0.0 },
        Shape::Circle { radius: -1.0 },
        Shape::Circle { radius: f32::NAN },
        Shape::Donut { inner: 3.0, outer: 2.0 },
        Shape::Rect { width: 0.0, length: 2.0 },
        polygon(&[]),
        polygon(&[(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)]),
    ];
    for shape in shapes {
        assert_eq!(shape.clone().at(Point::ORIGIN).samples(0).next(), None, "{shape:?}");
    }
}

/// Outline points lie within rounding of the edge, so the last bit of any operation changes some answer.
/// A platform or an upgrade that changes this number breaks lockstep games and their replays.
#[test]
fn hits_outlines_and_samples_are_the_same_bits_everywhere() {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for footprint in footprints() {
        for point in
            footprint.outline(0.01).concat().into_iter().chain(footprint.samples(3).take(50))
        {
            let bearing = footprint.at.bearing_to(point);
            for word in [
                point.x.to_bits(),
                point.z.to_bits(),
                bearing.to_bits(),
                u32::from(footprint.contains(point)),
            ] {
                hash = (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
            }
        }
    }
    assert_eq!(hash, 13_703_504_459_812_244_412);
}
