//! Times the preparation of a frame: filling the draw list, then building and uploading its instances.
//!
//! `cargo run --release -p effect-vfx --features wgpu --example prepare_time`

use std::time::{Duration, Instant};

use effect_vfx::{
    Camera, Color, DrawList, FloorArea, Gallery, LineStyle, Marker, Mesh, Offscreen, Point,
    Waymark, Window,
};

const FRAMES: usize = 200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gallery: Gallery = serde_saphyr::from_str(Gallery::YAML)?;
    let mut offscreen = Offscreen::new()?;
    let camera = Camera::top_down(Point::ORIGIN, 100.0, 1.0);
    let (mut list, empty, sword) = (DrawList::new(32), DrawList::new(32), Mesh::sword());

    println!("median of {FRAMES} frames");
    println!(
        "{:>8} {:>10} {:>11} {:>10} {:>13}",
        "visuals", "instances", "draw calls", "list (us)", "prepare (us)"
    );
    for visuals in [100, 10_000] {
        let areas: Vec<_> = (0..visuals).map(|i| area(&gallery, i)).collect();
        let (mut filling, mut preparing) = (Vec::new(), Vec::new());
        for _ in 0..FRAMES {
            let start = Instant::now();
            fill(&mut list, &areas, &sword);
            filling.push(start.elapsed());
            let start = Instant::now();
            offscreen.renderer().prepare(&list, &camera);
            preparing.push(start.elapsed());
            // Lets the upload run, as a game's next submission would.
            offscreen.render(&empty, &camera, [1, 1], Color::BLACK)?;
        }
        let stats = offscreen.renderer().prepare(&list, &camera);
        let (count, filling, preparing) =
            (list.visuals().len(), median(filling), median(preparing));
        println!(
            "{count:>8} {:>10} {:>11} {filling:>10.1} {preparing:>13.1}",
            stats.instances, stats.draw_calls
        );
    }
    Ok(())
}

/// Every twentieth area is in the middle of its burst.
fn area(gallery: &Gallery, i: usize) -> FloorArea {
    let footprint = gallery.shapes[i % gallery.shapes.len()].show.clone();
    let window = Window::telegraph(0, if i.is_multiple_of(20) { 20 } else { 64 });
    FloorArea::new(footprint, window, gallery.element)
        .anchored(Point::polar(i as f32 * 137.5, 40.0), i as f32)
}

/// Of every twenty visuals, one is a burst, nine are warnings, and ten are rings, lines, signs and glows.
fn fill(list: &mut DrawList, areas: &[FloorArea], sword: &Mesh) {
    list.begin(34, 0.5);
    for (i, area) in areas.iter().enumerate() {
        let at = area.footprint.at;
        match i % 20 {
            0..10 => list.floor_area(area),
            10..13 => list.ring(at, 1.0, Color::SAFE),
            13..15 => list.line(at.raised(1.0), [0.0; 3], LineStyle::Beam, Color::SAFE),
            15..18 => list.marker(Marker::Target, at.raised(2.0), Color::WHITE),
            18 => list.waymark(Waymark::A, at),
            _ => list.weapon_glow(area, &[sword.placed(at.raised(1.0), 0.0)]),
        }
    }
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}
