//! What a floor area shows at each moment.

use effect_vfx::{
    Area, Burst, Color, DrawList, Element, FloorArea, Mesh, Point, Shape, Visual, Window,
};

const HZ: u32 = 10;

fn area(window: Window, vfx: &str) -> FloorArea {
    let footprint = Shape::Circle { radius: 3.0 }.at(Point::ORIGIN);
    FloorArea::new(footprint, window, Element::Fire).with_vfx(serde_saphyr::from_str(vfx).unwrap())
}

#[derive(Debug, Default, PartialEq)]
struct Shown {
    floor: Option<Area>,
    burst: Option<Burst>,
    glow: Option<(Color, f32)>,
}

fn shown(area: &FloorArea, tick: u64, alpha: f32) -> Shown {
    let mut list = DrawList::new(HZ);
    list.begin(tick, alpha);
    list.floor_area(area);
    list.weapon_glow(area, &[Mesh::sword().placed([0.0; 3], 0.0)]);
    let mut shown = Shown::default();
    for visual in list.visuals().iter().cloned() {
        match visual {
            Visual::Area(floor) => shown.floor = Some(floor),
            Visual::Burst(burst) => shown.burst = Some(burst),
            Visual::Glow { color, intensity, .. } => shown.glow = Some((color, intensity)),
            other => panic!("{other:?}"),
        }
    }
    shown
}

fn ticks_with(area: &FloorArea, part: impl Fn(Shown) -> bool) -> Vec<u64> {
    (0..60).filter(|&tick| part(shown(area, tick, 0.0))).collect()
}

#[test]
fn it_warns_and_glows_then_bursts_then_lingers() {
    let puddle = area(Window::telegraph(10, 20).lingering(15), "burst: { lifetime: 0.5 }");
    assert_eq!(ticks_with(&puddle, |shown| shown.floor.is_some()), Vec::from_iter(10..45));
    assert_eq!(ticks_with(&puddle, |shown| shown.glow.is_some()), Vec::from_iter(10..30));
    assert_eq!(ticks_with(&puddle, |shown| shown.burst.is_some()), Vec::from_iter(30..35));
    assert_eq!(
        (0..60).filter(|&tick| puddle.is_visible(tick)).collect::<Vec<_>>(),
        Vec::from_iter(10..45)
    );
}

#[test]
fn with_burst_and_glow_off_only_the_window_shows() {
    let quiet =
        area(Window::telegraph(10, 20), "{ burst: { enabled: false }, glow: { enabled: false } }");
    assert_eq!(ticks_with(&quiet, |shown| shown.floor.is_some()), Vec::from_iter(10..30));
    assert_eq!(ticks_with(&quiet, |shown| shown.burst.is_some() || shown.glow.is_some()), [0; 0]);
}

#[test]
fn it_is_finished_exactly_when_nothing_is_left_to_draw() {
    for vfx in [
        "{}",
        "burst: { lifetime: 0.1 }",
        "burst: { lifetime: 0.3 }",
        "burst: { lifetime: 2.55 }",
        "burst: { enabled: false }",
    ] {
        for linger in [0, 2, 20] {
            let area = area(Window::telegraph(5, 5).lingering(linger), vfx);
            let last = *ticks_with(&area, |shown| shown != Shown::default()).last().unwrap();
            assert_eq!(area.finished_at(HZ), last + 1, "{vfx}, lingering {linger}");
        }
    }
}

#[test]
fn the_fill_moves_between_ticks_however_long_the_game_has_run() {
    for start in [0, u64::MAX - 100] {
        let area = area(Window::telegraph(start, 8), "{}");
        assert_eq!(shown(&area, start + 2, 0.5).floor.unwrap().progress, 2.5 / 8.0);
        assert!(
            shown(&area, start + 7, 0.0).glow.unwrap().1 > shown(&area, start, 0.0).glow.unwrap().1
        );
    }
}

#[test]
fn a_colour_beats_an_element_and_burst_and_glow_follow_the_floor() {
    let [fire, ice, wind] = [Element::Fire, Element::Ice, Element::Wind].map(Element::color);
    let (white, black) = (Color::WHITE, Color::BLACK);
    let cases = [
        ("{}", [fire, fire, fire]),
        ("floor: { element: ice }", [ice, ice, ice]),
        ("floor: { element: ice, color: '#ffffff' }", [white, white, white]),
        ("{ floor: { color: '#ffffff' }, burst: { element: wind } }", [white, wind, white]),
        (
            "{ burst: { element: wind, color: '#ffffff' }, glow: { color: '#000000' } }",
            [fire, white, black],
        ),
    ];
    for (vfx, expected) in cases {
        let area = area(Window::telegraph(0, 5), vfx);
        let (warning, impact) = (shown(&area, 0, 0.0), shown(&area, 5, 0.0));
        assert_eq!(
            [warning.floor.unwrap().color, impact.burst.unwrap().color, warning.glow.unwrap().0],
            expected,
            "{vfx}"
        );
    }
}

#[test]
fn a_glow_with_no_meshes_lights_nothing() {
    let mut list = DrawList::new(HZ);
    list.glow(&[], Color::WHITE);
    list.weapon_glow(&area(Window::telegraph(0, 5), "{}"), &[]);
    assert_eq!(list.visuals(), []);
}
