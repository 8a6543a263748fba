use effect_vfx::{
    Camera, Color, DrawList, Element, FloorArea, Gallery, Image, LineStyle, Marker, Mesh,
    OffscreenError, Pattern, Point, Shape, Visual, Waymark, Window,
};

use crate::common::{footprints, gallery};
use crate::{SIDE, camera, differing, list, offscreen, picture};

fn ground(camera: &Camera, x: f32, y: f32) -> Point {
    camera.ground_at([x, y].map(|pixels| pixels / SIDE as f32)).unwrap()
}

fn pixel_at(image: &Image, position: [f32; 3]) -> Color {
    let [x, y] = camera().project(position).unwrap().map(|part| (part * SIDE as f32) as u32);
    image.pixel(x, y)
}

fn all_differ(images: &[Image], by_pixels: usize) {
    for (i, a) in images.iter().enumerate() {
        for (j, b) in images.iter().enumerate().skip(i + 1) {
            let count = differing(&a.rgba, &b.rgba);
            assert!(count >= by_pixels, "pictures {i} and {j} differ in only {count} pixels");
        }
    }
}

#[test]
fn every_shape_is_drawn_where_it_hits_and_nowhere_else() {
    for camera in [camera(), Camera::look_at([9.0, 26.0, 20.0], [0.0; 3], 40.0, 1.0)] {
        let centres: Vec<_> = (0..SIDE * SIDE)
            .map(|i| ground(&camera, (i % SIDE) as f32 + 0.5, (i / SIDE) as f32 + 0.5))
            .collect();
        for (footprint, element) in footprints().into_iter().zip(Element::ALL.into_iter().cycle()) {
            let warning = FloorArea::new(footprint.clone(), Window::telegraph(0, 64), element);
            let image = picture(&camera, |list| {
                list.begin(40, 0.0);
                list.floor_area(&warning);
            });
            let corners = footprint.outline(0.1).concat();
            let mut hits = 0;
            for (i, &centre) in (0..).zip(&centres) {
                let (x, y) = (i % SIDE, i / SIDE);
                let (hit, lit) = (footprint.contains(centre), image.pixel(x, y) != Color::BLACK);
                hits += usize::from(hit);
                // Smoothing may light a pixel that is missed, but only within one pixel of ground that is hit.
                let near = |step: i32| {
                    ground(
                        &camera,
                        x as f32 - 0.5 + (step % 9) as f32 / 4.0,
                        y as f32 - 0.5 + (step / 9) as f32 / 4.0,
                    )
                };
                // A sharp tip can slip between those probes.
                let by_corner = |corner: &Point| {
                    corner.distance(centre)
                        < centre.distance(ground(&camera, x as f32 + 1.5, y as f32 + 0.5))
                };
                let excused = || {
                    lit && ((0..81).any(|step| footprint.contains(near(step)))
                        || corners.iter().any(by_corner))
                };
                assert!(hit == lit || excused(), "pixel ({x}, {y}), hit: {hit}, of {footprint:?}");
            }
            assert!(hits > 50, "{footprint:?} is out of view");
        }
    }
}

#[test]
fn edges_are_smoothed_without_growing_or_shrinking_the_shape() {
    for footprint in footprints().into_iter().skip(1).step_by(3) {
        let image =
            picture(&camera(), |list| list.area(footprint.clone(), Pattern::Solid, Color::WHITE));
        let coverage: Vec<_> =
            image.rgba.iter().step_by(4).map(|&red| f32::from(red) / 255.0).collect();
        let drawn = coverage.iter().sum::<f32>() * (24.0 / SIDE as f32).powi(2);
        assert!(
            (drawn / footprint.shape.area() - 1.0).abs() < 0.015,
            "{drawn} square units for {footprint:?}"
        );
        assert!(
            coverage.iter().filter(|&&part| part > 0.2 && part < 0.8).count() > 30,
            "{footprint:?}"
        );
    }
}

#[test]
fn elements_differ_without_their_colours() {
    let images = Element::ALL.map(|element| {
        let area = FloorArea::new(
            Shape::Circle { radius: 11.0 }.at(Point::ORIGIN),
            Window::telegraph(0, 9),
            element,
        );
        picture(&camera(), |list| {
            list.floor_area(&FloorArea { color: Color::rgb(200, 200, 200), ..area })
        })
    });
    all_differ(&images, 10_000);
}

#[test]
fn every_marker_waymark_and_line_has_a_picture_of_its_own() {
    use Marker::{Gaze, Number, Pointer, Shield, Spread, Stack, Star, Target};
    let close = Camera::top_down(Point::ORIGIN, 4.0, 1.0);
    let markers = [Target, Stack, Spread, Pointer, Gaze, Shield, Star]
        .into_iter()
        .chain(Element::ALL.map(Marker::Element));
    let markers = markers.chain((0..=11).chain([100, 101, 255]).map(Number));
    let mut images = vec![picture(&close, |_| ())];
    images.extend(
        markers.map(|marker| picture(&close, |list| list.marker(marker, [0.0; 3], Color::WHITE))),
    );
    images.extend(
        Waymark::ALL.map(|waymark| picture(&close, |list| list.waymark(waymark, Point::ORIGIN))),
    );
    for style in [LineStyle::Beam, LineStyle::Arrows, LineStyle::Chain, LineStyle::Arc] {
        images.push(picture(&close, |list| {
            list.line([-1.5, 0.0, 0.0], [1.5, 0.0, 0.0], style, Color::WHITE)
        }));
    }
    all_differ(&images, 150);
}

#[test]
fn every_override_in_the_gallery_changes_the_picture() {
    let (gallery, close) = (gallery(), Camera::top_down(Point::ORIGIN, 12.0, 1.0));
    let tipped =
        Camera { view: Camera::look_at([0.0, 40.0, 30.0], [0.0; 3], 30.0, 1.0).view, ..close };
    let images = gallery.overrides.iter().map(|column| {
        let cell = Gallery {
            shapes: gallery.shapes[..1].to_vec(),
            overrides: vec![column.clone()],
            ..gallery.clone()
        };
        let [warning, impact] = [50, 76].map(|tick| {
            picture(&tipped, |list| {
                list.begin(tick, 0.0);
                cell.draw(list, &Mesh::sword());
            })
        });
        Image { width: SIDE, height: 2 * SIDE, rgba: [warning.rgba, impact.rgba].concat() }
    });
    all_differ(&images.collect::<Vec<_>>(), 100);
}

#[test]
fn a_glow_lights_its_own_meshes_out_to_its_radius_and_no_others() {
    let (first, second) = (Mesh::sword(), Mesh::sword());
    let (west, east) = (first.placed([-6.0, 1.0, 0.0], 90.0), second.placed([6.0, 1.0, 0.0], 90.0));
    picture(&camera(), |list| list.glow(&[east.clone(), west.clone()], Color::SAFE));
    let image = picture(&camera(), |list| list.glow(&[west], Color::SAFE));
    assert!(pixel_at(&image, [-4.5, 1.0, 0.0]).g > 200);
    assert!((10..200).contains(&pixel_at(&image, [-4.5, 1.0, 0.4]).g));
    assert_eq!(pixel_at(&image, [-4.5, 1.0, 1.0]), Color::BLACK);
    assert_eq!(pixel_at(&image, [7.5, 1.0, 0.0]), Color::BLACK);
}

#[test]
fn later_areas_cover_earlier_ones_and_markers_cover_all() {
    let (red, blue) = (Color::rgb(255, 0, 0), Color::rgb(0, 0, 255));
    let image = picture(&camera(), |list| {
        list.marker(Marker::Star, [0.0; 3], Color::WHITE);
        list.line([-3.0, 0.0, 0.0], [3.0, 0.0, 0.0], LineStyle::Beam, red);
        list.area(Shape::Circle { radius: 9.0 }.at(Point::ORIGIN), Pattern::Solid, red);
        list.area(Shape::Circle { radius: 5.0 }.at(Point::ORIGIN), Pattern::Solid, blue);
    });
    assert_eq!([0.0, 4.0, 7.0].map(|z| pixel_at(&image, [0.0, 0.0, z])), [Color::WHITE, blue, red]);
}

#[test]
fn scrubbing_back_to_a_tick_gives_the_same_picture() {
    let (gallery, wide) = (gallery(), Camera::top_down(Point::ORIGIN, 60.0, 1.0));
    let [first, later, again] = [70, 75, 70].map(|tick| {
        picture(&wide, |list| {
            list.begin(tick, 0.25);
            gallery.draw(list, &Mesh::sword());
        })
    });
    assert_eq!(first, again);
    assert_ne!(first, later);
}

#[test]
fn visuals_with_unusable_numbers_are_counted_and_spoil_nothing() {
    let good = |list: &mut DrawList| list.circle(Point::ORIGIN, 5.0, Color::SAFE);
    let mixed = |list: &mut DrawList| {
        list.circle(Point::new(f32::NAN, 0.0), 5.0, Color::WHITE);
        list.circle(Point::ORIGIN, -5.0, Color::WHITE);
        list.ring(Point::ORIGIN, f32::INFINITY, Color::WHITE);
        good(list);
        list.area(
            Shape::Polygon { points: Vec::new() }.at(Point::ORIGIN),
            Pattern::Plain,
            Color::WHITE,
        );
        list.line([0.0; 3], [f32::NAN; 3], LineStyle::Beam, Color::WHITE);
        list.push(Visual::Line {
            from: [0.0; 3],
            to: [1.0; 3],
            width: -1.0,
            style: LineStyle::Beam,
            color: Color::WHITE,
        });
        list.push(Visual::Marker {
            marker: Marker::Star,
            at: [0.0; 3],
            size: -1.0,
            color: Color::WHITE,
        });
        list.glow(&[Mesh::sword().placed([0.0; 3], f32::NAN)], Color::WHITE);
    };
    assert_eq!(offscreen().renderer().prepare(&list(mixed), &camera()).skipped, 8);
    assert_eq!(picture(&camera(), mixed), picture(&camera(), good));
}

#[test]
fn a_saved_png_holds_the_pixels_at_any_width() {
    let circle = list(|list| list.circle(Point::new(2.0, 1.0), 7.0, Color::DANGER));
    let image = offscreen().render(&circle, &camera(), [37, 21], Color::rgb(1, 2, 3)).unwrap();
    assert_eq!(image.pixel(36, 20), Color::rgb(1, 2, 3));
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("circle.png");
    image.save_png(&path).unwrap();

    let mut reader =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(&path).unwrap())).read_info().unwrap();
    let mut rgb = vec![0; 37 * 21 * 3];
    reader.next_frame(&mut rgb).unwrap();
    assert!(rgb.chunks(3).eq(image.rgba.chunks(4).map(|pixel| &pixel[..3])));
    assert!(
        image.save_png(path.join("inside.png")).unwrap_err().to_string().contains("inside.png")
    );
}

#[test]
fn an_impossible_image_size_is_refused() {
    for size in [[0, 10], [10, u32::MAX]] {
        let result = offscreen().render(&DrawList::new(1), &camera(), size, Color::BLACK);
        assert!(matches!(result, Err(OffscreenError::Size { .. })), "{result:?}");
    }
}

#[test]
fn the_camera_puts_north_up_and_finds_no_ground_in_the_sky() {
    let [x, y] = camera().project([6.0, 0.0, -6.0]).unwrap();
    assert!((x - 0.75).abs() < 1e-5 && (y - 0.25).abs() < 1e-5);
    let level = Camera::look_at([0.0, 2.0, 10.0], [0.0, 2.0, 0.0], 60.0, 1.5);
    let point = Point::new(3.0, -4.0);
    assert!(
        level.ground_at(level.project(point.raised(0.0)).unwrap()).unwrap().distance(point) < 1e-3
    );
    assert_eq!(level.ground_at([0.5, 0.1]), None);
    assert_eq!(level.project([0.0, 2.0, 20.0]), None);
}
