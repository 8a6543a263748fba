//! Remakes the pictures of `docs/visuals.md`, in `docs/images` or in the directory given as an argument.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use effect_vfx::{
    Camera, Color, DrawList, Element, FloorArea, Footprint, Gallery, Image, LineStyle, Marker,
    Mesh, Offscreen, Pattern, Point, Shape, Visual, Waymark, Window,
};

const HZ: u32 = 32;
const NIGHT: Color = Color::rgb(15, 17, 24);
const STONE: Color = Color::rgb(40, 44, 55);

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let default = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("docs").join("images");
    match remake(std::env::args_os().nth(1).map_or(default, PathBuf::from)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn remake(directory: PathBuf) -> Outcome {
    let gpu = &mut Offscreen::new()?;
    std::fs::create_dir_all(&directory)
        .map_err(|cause| format!("{}: {cause}", directory.display()))?;
    let save = |name: &str, image: Image| {
        let path = directory.join(format!("vfx-{name}.png"));
        image.save_png(&path).map(|()| println!("wrote {}", path.display()))
    };
    let gallery: Gallery = serde_saphyr::from_str(Gallery::YAML)?;
    let columns = |prefixes: &[&str]| {
        let mut part = gallery.clone();
        part.overrides
            .retain(|column| prefixes.iter().any(|prefix| column.name.starts_with(prefix)));
        part
    };
    save("scene", scene(gpu)?)?;
    save("shapes", shapes(gpu, &gallery)?)?;
    let elements = elements(gpu)?;
    save("elements-grey", greyscale(elements.clone()))?;
    save("elements", elements)?;
    save("bursts", bursts(gpu)?)?;
    save("signs", signs(gpu)?)?;
    save("gallery-floor", sheet(gpu, &columns(&["default", "floor", "pattern"]), 30, false)?)?;
    save("gallery-burst", sheet(gpu, &columns(&["default", "burst"]), 72, true)?)?;
    let glows = Gallery { shapes: gallery.shapes[2..3].to_vec(), ..columns(&["default", "glow"]) };
    save("gallery-glow", sheet(gpu, &glows, 50, false)?)?;
    Ok(())
}

fn list_at(tick: u64) -> DrawList {
    let mut list = DrawList::new(HZ);
    list.begin(tick, 0.0);
    list
}

/// The centre of cell `index` in a grid around the origin that is filled row by row.
fn cell(index: usize, [columns, rows]: [usize; 2], [width, height]: [f32; 2]) -> Point {
    let offset = |index: usize, count: usize| index as f32 - (count - 1) as f32 / 2.0;
    Point::new(offset(index % columns, columns) * width, offset(index / columns, rows) * height)
}

/// Shows `extent` units of ground, from straight above or with the floor tipped back to show height.
fn shoot(
    gpu: &mut Offscreen,
    list: &DrawList,
    extent: [f32; 2],
    width: u32,
    tipped: bool,
) -> Outcome<Image> {
    let height = if tipped { extent[1] * 0.8 + 2.0 } else { extent[1] };
    let aspect = extent[0] / height;
    let mut camera = Camera::top_down(Point::ORIGIN, height, aspect);
    if tipped {
        camera.view = Camera::look_at([0.0, 401.5, 300.0], [0.0, 1.5, 0.0], 30.0, aspect).view;
    }
    Ok(gpu.render(list, &camera, [width, (width as f32 / aspect) as u32], NIGHT)?)
}

fn scene(gpu: &mut Offscreen) -> Outcome<Image> {
    let mut list = list_at(76);
    let circle = |radius, x, z| Shape::Circle { radius }.at(Point::new(x, z));
    let warning = |footprint: Footprint, shown, element| {
        FloorArea::new(footprint, Window::telegraph(shown, 64), element)
    };
    let boss = Point::new(0.0, -5.0);
    let party = [(-6.5, 3.0), (3.0, 9.5), (10.0, 3.5), (-3.5, 12.5), (6.5, -8.5)]
        .map(|(x, z)| Point::new(x, z));

    list.area(circle(19.0, 0.0, 0.0), Pattern::Tiles, STONE);
    for (waymark, bearing) in
        Waymark::ALL.into_iter().zip([0.0, 90.0, 180.0, 270.0, 45.0, 135.0, 225.0, 315.0])
    {
        list.waymark(waymark, Point::polar(bearing, 16.3));
    }
    let breath = warning(
        Shape::Cone { radius: 14.5, angle: 56.0 }.at(boss).aimed_at(party[0]),
        36,
        Element::Fire,
    );
    list.floor_area(&breath);
    list.floor_area(&warning(
        Shape::Donut { inner: 1.7, outer: 4.8 }.at(party[2]),
        70,
        Element::Lightning,
    ));
    list.floor_area(&FloorArea::new(
        circle(3.4, -8.0, -6.5),
        Window::telegraph(0, 65).lingering(64),
        Element::Ice,
    ));
    list.element_area(circle(2.8, 6.5, -8.5), Element::Poison);
    list.area(Shape::Circle { radius: 3.2 }.at(party[1]), Pattern::Ripples, Color::SAFE);

    list.area(Shape::Circle { radius: 1.5 }.at(boss), Pattern::Solid, Color::rgb(120, 30, 40));
    list.ring(boss, 2.0, Color::rgb(255, 80, 80));
    list.weapon_glow(&breath, &[Mesh::sword().placed(boss.raised(1.0), 20.0)]);
    let markers = [
        Marker::Target,
        Marker::Stack,
        Marker::Spread,
        Marker::Number(2),
        Marker::Element(Element::Poison),
    ];
    let colors = [
        Color::rgb(255, 214, 84),
        Color::SAFE,
        Element::Lightning.color(),
        Color::WHITE,
        Element::Poison.color(),
    ];
    for ((at, marker), color) in party.into_iter().zip(markers).zip(colors) {
        list.area(Shape::Circle { radius: 0.55 }.at(at), Pattern::Solid, Color::rgb(225, 235, 255));
        list.ring(at, 0.8, Color::rgb(88, 184, 255));
        list.marker(marker, at.raised(2.8), color);
    }
    list.line(boss.raised(0.4), party[2].raised(0.4), LineStyle::Arc, Element::Lightning.color());
    list.line(
        party[3].raised(0.3),
        party[1].raised(0.3),
        LineStyle::Chain,
        Color::rgb(255, 214, 84),
    );
    let camera = Camera::look_at([0.0, 39.0, 38.0], [0.0, 0.0, 3.8], 33.0, 1.4);
    Ok(gpu.render(&list, &camera, [1400, 1000], NIGHT)?)
}

/// Each shape as a warning, over sampled points.
fn shapes(gpu: &mut Offscreen, gallery: &Gallery) -> Outcome<Image> {
    let mut list = list_at(36);
    let count = gallery.shapes.len();
    for (i, row) in gallery.shapes.iter().enumerate() {
        let placed = |index| Footprint {
            at: row.show.at + cell(index, [count, 2], [9.0; 2]),
            ..row.show.clone()
        };
        list.floor_area(&FloorArea::new(placed(i), Window::telegraph(0, 64), Element::Physical));
        let sampled = placed(count + i);
        for point in sampled.samples(1).take((sampled.shape.area() * 9.0) as usize) {
            list.area(Shape::Circle { radius: 0.07 }.at(point), Pattern::Solid, Color::WHITE);
        }
        list.area(sampled, Pattern::Outline, Color::SAFE);
    }
    shoot(gpu, &list, [9.0 * count as f32 + 1.0, 19.0], 1600, false)
}

fn elements(gpu: &mut Offscreen) -> Outcome<Image> {
    let mut list = list_at(40);
    for (i, element) in Element::ALL.into_iter().enumerate() {
        let at = cell(i, [5, 2], [9.5; 2]);
        list.element_area(Shape::Circle { radius: 4.0 }.at(at), element);
        list.marker(
            Marker::Element(element),
            (at + Point::new(-3.7, -3.7)).raised(1.0),
            element.color(),
        );
    }
    shoot(gpu, &list, [48.5, 20.0], 1600, false)
}

fn greyscale(mut image: Image) -> Image {
    for pixel in image.rgba.chunks_exact_mut(4) {
        let luma = 0.2126 * f32::from(pixel[0])
            + 0.7152 * f32::from(pixel[1])
            + 0.0722 * f32::from(pixel[2]);
        pixel[..3].fill(luma as u8);
    }
    image
}

fn bursts(gpu: &mut Offscreen) -> Outcome<Image> {
    let mut list = list_at(12);
    for (i, element) in Element::ALL.into_iter().enumerate() {
        let footprint = Shape::Circle { radius: 3.2 }.at(cell(i, [5, 2], [9.0, 11.0]));
        let mut area = FloorArea::new(footprint, Window::telegraph(0, 0).lingering(32), element);
        (area.vfx.floor.pattern, area.vfx.floor.opacity) = (Pattern::Outline, 0.5);
        list.floor_area(&area);
    }
    shoot(gpu, &list, [46.0, 20.5], 1600, true)
}

fn signs(gpu: &mut Offscreen) -> Outcome<Image> {
    use Marker::{Gaze, Number, Pointer, Shield, Spread, Stack, Star, Target};
    let mut list = list_at(8);
    let place = |row: usize, column: usize| cell(row * 8 + column, [8, 4], [4.0, 3.6]);
    let markers = [Target, Stack, Spread, Pointer, Gaze, Shield, Star, Number(7)];
    for (i, (waymark, marker)) in Waymark::ALL.into_iter().zip(markers).enumerate() {
        list.waymark(waymark, place(0, i));
        list.push(Visual::Marker {
            marker,
            at: place(1, i).raised(1.0),
            size: 2.2,
            color: waymark.color(),
        });
    }
    for (i, style) in [LineStyle::Beam, LineStyle::Arrows, LineStyle::Chain, LineStyle::Arc]
        .into_iter()
        .enumerate()
    {
        let (reach, color) = (Point::new(1.2, 0.0), Waymark::ALL[i].color());
        list.line(
            (place(2, 2 * i) - reach).raised(1.0),
            (place(2, 2 * i + 1) + reach).raised(1.0),
            style,
            color,
        );
    }
    list.circle(place(3, 0), 1.3, Color::DANGER);
    list.circle(place(3, 1), 1.3, Color::SAFE);
    list.ring(place(3, 2), 1.2, Color::SAFE);
    for (i, number) in [(3, 50), (4, 68), (5, 192)] {
        list.marker(Number(number), place(3, i).raised(1.0), Color::WHITE);
    }
    for (i, element) in [(6, Element::Fire), (7, Element::Water)] {
        list.glow(
            &[Mesh::sword().placed((place(3, i) + Point::new(-0.8, 0.6)).raised(1.0), 55.0)],
            element.color(),
        );
    }
    shoot(gpu, &list, [33.0, 15.2], 1400, false)
}

fn sheet(gpu: &mut Offscreen, gallery: &Gallery, tick: u64, tipped: bool) -> Outcome<Image> {
    let mut list = list_at(tick);
    gallery.draw(&mut list, &Mesh::sword());
    let extent = [gallery.overrides.len(), gallery.shapes.len()]
        .map(|cells| cells as f32 * gallery.spacing + 2.0);
    shoot(gpu, &list, extent, 1600, tipped)
}
