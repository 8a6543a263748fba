//! Loading, saving and checking the plain data.

mod common;

use std::collections::BTreeSet;
use std::fmt::Debug;

use common::{footprints, gallery};
use effect_vfx::{
    Color, Element, FloorArea, Gallery, LineStyle, Marker, Mesh, Point, Problem, Shape, Vfx,
    Waymark, Window,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

fn survives_every_format<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&serde_json::from_str::<T>(&serde_json::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&ron::from_str::<T>(&ron::to_string(value).unwrap()).unwrap(), value);
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
    assert_eq!(
        &serde_saphyr::from_str::<T>(&serde_saphyr::to_string(value).unwrap()).unwrap(),
        value
    );
}

fn yaml<T: DeserializeOwned>(text: &str) -> T {
    serde_saphyr::from_str(text).unwrap_or_else(|error| panic!("{error}"))
}

fn refusal<T: DeserializeOwned + Debug>(text: &str) -> String {
    serde_saphyr::from_str::<T>(text).unwrap_err().to_string()
}

fn paths(problems: Vec<Problem>) -> Vec<String> {
    problems.into_iter().map(|problem| problem.path).collect()
}

fn areas() -> impl Iterator<Item = FloorArea> {
    let window = Window::telegraph(u64::MAX - 100, 64).lingering(5);
    let overrides = gallery().overrides.into_iter().cycle();
    footprints().into_iter().zip(overrides).map(move |(footprint, vfx)| {
        FloorArea::new(footprint, window, Element::Wind).with_vfx(vfx.show)
    })
}

#[test]
fn plain_data_is_unchanged_by_json_ron_postcard_and_yaml() {
    areas().for_each(|area| survives_every_format(&area));
    survives_every_format(&gallery());
    survives_every_format(&(Element::ALL, Waymark::ALL, LineStyle::Chain, Color::SAFE.faded(0.3)));
    survives_every_format(&[Marker::Gaze, Marker::Number(7), Marker::Element(Element::Ice)]);
}

#[test]
fn anchoring_anew_changes_only_the_place() {
    for area in areas() {
        let moved = area.clone().anchored(Point::new(50.0, 60.0), 123.0);
        assert_eq!((moved.footprint.at, moved.footprint.facing), (Point::new(50.0, 60.0), 123.0));
        assert_eq!(moved.anchored(area.footprint.at, area.footprint.facing), area);
    }
}

#[test]
fn a_misspelt_field_is_refused_by_name_at_every_level() {
    let area = serde_json::to_value(areas().next().unwrap()).unwrap();
    for place in [
        "",
        "/footprint",
        "/footprint/at",
        "/footprint/shape/circle",
        "/window",
        "/vfx",
        "/vfx/floor",
        "/vfx/burst",
        "/vfx/glow",
    ] {
        let mut area = area.clone();
        area.pointer_mut(place).unwrap()["colour"] = 1.into();
        let error = refusal::<FloorArea>(&area.to_string());
        assert!(error.contains("unknown field `colour`"), "{place}: {error}");
    }
}

#[test]
fn a_colour_that_yaml_took_for_a_comment_is_refused() {
    for block in ["floor", "burst", "glow"] {
        let error = refusal::<Vfx>(&format!("{block}:\n  color: #ff0000\n"));
        assert!(error.contains("put it in quotes"), "{error}");
    }
}

#[test]
fn colours_are_read_in_either_case_and_nothing_else_passes() {
    assert_eq!("#FF8a00".parse(), Ok(Color::rgb(255, 138, 0)));
    assert_eq!("#01020304".parse(), Ok(Color { r: 1, g: 2, b: 3, a: 4 }));
    for text in ["", "red", "ff0000", "#f00", "#+f0000", "#gg0000", "#ff00000", "#ééé"] {
        let error = refusal::<Vfx>(&format!("glow: {{ color: {text:?} }}"));
        assert!(error.contains(&format!("{text:?} is not a colour")), "{error}");
    }
}

#[test]
fn a_file_saved_on_windows_loads_the_same() {
    assert_eq!(
        yaml::<Gallery>(&format!(
            "\u{feff}{}",
            Gallery::YAML.lines().collect::<Vec<_>>().join("\r\n")
        )),
        gallery()
    );
}

#[test]
fn every_bad_value_in_a_vfx_block_is_reported_at_once() {
    let mut vfx: Vfx = yaml(
        "{ floor: { opacity: 1.5, scale: 0 }, burst: { count: 2001, size: -1, height: 101, lifetime: 0 },
           glow: { intensity: 9, radius: 0 } }",
    );
    vfx.floor.speed = f32::NAN;
    assert_eq!(vfx.problems()[0].to_string(), "floor.opacity: must be from 0 to 1, but is 1.5");
    assert_eq!(
        paths(vfx.problems()).join(" "),
        "floor.opacity floor.scale floor.speed burst.count burst.size burst.height burst.lifetime glow.intensity glow.radius"
    );
    assert_eq!(Vfx::default().problems(), []);
}

#[test]
fn a_bad_shape_is_reported_under_its_field() {
    let cases = [
        ("circle: { radius: 0 }", "circle.radius: must be above 0"),
        ("donut: { inner: 5, outer: 5 }", "donut.inner: must be less than outer (5)"),
        ("cone: { radius: 5, angle: 361 }", "cone.angle: must be above 0 and at most 360"),
        ("rect: { width: -1, length: 2 }", "rect.width: must be above 0"),
        ("line: { width: 1, length: 1e9 }", "line.length: must be above 0 and at most 100000"),
        ("cross: { width: 9, length: 2 }", "cross.width: must be less than length (2)"),
    ];
    let polygons: [(&[(i8, i8)], _); 5] = [
        (&[(0, 0), (1, 1)], "polygon.points: must have 3 to 64 corners, but has 2"),
        (&[(0, 0), (1, 1), (2, 2)], "polygon.points: must enclose some ground"),
        (
            &[(0, 0), (2, 2), (2, 0), (0, 2)],
            "polygon.points: must not touch itself, but the edges from corners 0 and 2",
        ),
        (&[(0, 0), (2, 0), (2, 0), (0, 2)], "polygon.points[2]: repeats the corner before"),
        (&[(0, 0), (2, 0), (0, 2), (0, 0)], "polygon.points[3]: repeats the first corner"),
    ];
    let polygons = polygons.map(|(points, expected)| {
        (
            Shape::Polygon {
                points: points.iter().map(|&(x, z)| Point::new(x.into(), z.into())).collect(),
            },
            expected,
        )
    });
    for (shape, expected) in
        cases.map(|(text, expected)| (yaml::<Shape>(text), expected)).into_iter().chain(polygons)
    {
        let problems = shape.problems();
        assert!(
            matches!(&problems[..], [only] if only.to_string().starts_with(expected)),
            "{problems:?}"
        );
    }
}

#[test]
fn an_area_reports_the_problems_of_its_parts_with_whole_paths() {
    areas().for_each(|area| assert_eq!(area.problems(), []));
    let footprint =
        Shape::Circle { radius: -1.0 }.at(Point::new(f32::NAN, 0.0)).facing(f32::INFINITY);
    let window = Window { shown: 9, impact: 3, hidden: 4 };
    let area =
        FloorArea::new(footprint, window, Element::Fire).with_vfx(yaml("burst: { count: 0 }"));
    assert_eq!(
        paths(area.problems()).join(" "),
        "footprint.shape.circle.radius footprint.at.x footprint.facing window.impact window.hidden vfx.burst.count"
    );
}

#[test]
fn a_broken_mesh_is_refused_with_the_place() {
    let positions = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]];
    assert!(Mesh::new(&positions, &[0, 1, 2]).is_ok());
    assert_eq!(Mesh::new(&positions, &[0, 1]).unwrap_err().path, "indices");
    assert_eq!(
        Mesh::new(&positions, &vec![0; 3 * Mesh::MAX_TRIANGLES + 3]).unwrap_err().path,
        "indices"
    );
    assert_eq!(Mesh::new(&positions, &[0, 3, 2]).unwrap_err().path, "indices[1]");
    assert_eq!(Mesh::new(&[[0.0; 3], [f32::NAN; 3]], &[0, 1, 1]).unwrap_err().path, "positions[1]");
}

/// The fields of the `vfx` block, each as `block.field` with its value.
fn fields(vfx: Vfx) -> Vec<(String, Value)> {
    let Ok(Value::Object(blocks)) = serde_json::to_value(vfx) else { panic!("a block is a map") };
    let named = |(block, fields): (String, Value)| {
        fields
            .as_object()
            .unwrap()
            .clone()
            .into_iter()
            .map(move |(field, value)| (format!("{block}.{field}"), value))
    };
    blocks.into_iter().flat_map(named).collect()
}

#[test]
fn the_gallery_is_valid_and_overrides_every_field() {
    assert_eq!(gallery().problems(), []);
    let defaults = fields(Vfx::default());
    let changed = gallery()
        .overrides
        .into_iter()
        .flat_map(|column| fields(column.show))
        .filter(|field| !defaults.contains(field));
    let changed: BTreeSet<_> = changed.map(|(name, _)| name).collect();
    assert_eq!(changed, defaults.into_iter().map(|(name, _)| name).collect());
}

#[test]
fn the_gallery_has_every_shape() {
    // The refusal of an unknown shape lists the known ones.
    let known = serde_json::from_str::<Shape>("\"?\"").unwrap_err().to_string();
    let known: Vec<_> = known.split('`').skip(3).step_by(2).collect();
    let name = |shape| {
        serde_json::to_value(shape).unwrap().as_object().unwrap().keys().next().unwrap().clone()
    };
    assert_eq!(
        gallery().shapes.into_iter().map(|row| name(row.show.shape)).collect::<Vec<_>>(),
        known
    );
}

#[test]
fn the_manual_lists_every_field_and_its_yaml_loads() {
    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Attack {
        shape: Shape,
        vfx: Vfx,
    }
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/visuals.md"))
            .unwrap();
    for (name, _) in fields(Vfx::default()) {
        assert!(manual.contains(&format!("| `{name}` |")), "{name} is not in the table");
    }
    let attack: Attack =
        yaml(manual.split("```").find_map(|block| block.strip_prefix("yaml")).unwrap());
    assert_eq!([attack.shape.problems(), attack.vfx.problems()].concat(), []);
}

#[cfg(feature = "schemars")]
#[test]
fn the_schema_is_closed_and_knows_colours_and_defaults() {
    let schema = schemars::schema_for!(FloorArea).to_value();
    let floor = &schema["$defs"]["FloorVfx"];
    assert_eq!(floor["additionalProperties"], false);
    assert_eq!(floor["required"], Value::Null);
    assert_eq!(floor["properties"]["color"]["default"], "auto");
    assert_eq!(floor["properties"]["color"]["anyOf"][0]["$ref"], "#/$defs/Color");
    assert_eq!(schema["$defs"]["Color"]["type"], "string");
}

#[test]
fn the_default_build_depends_on_no_graphics_crate() {
    let arguments = [
        "tree",
        "--package",
        "effect-vfx",
        "--edges",
        "normal",
        "--depth",
        "1",
        "--prefix",
        "none",
    ];
    let output = std::process::Command::new(env!("CARGO")).args(arguments).output().unwrap();
    let tree = String::from_utf8(output.stdout).unwrap();
    let names: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(
        names,
        ["effect-vfx", "libm", "serde"],
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}
