//! A small game, and ways to ask what a catalog finds wrong.

use effect_core::CatalogError;
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct Game {
    pub effects: Effects<Game>,
    pub catalog: Catalog<Game>,
    pub damage: [u32; 4],
}

impl EffectWorld for Game {
    type Entity = usize;
    type Canvas = ();

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }
}

impl Game {
    #[track_caller]
    pub fn with(yaml: &str) -> Game {
        Game { catalog: load(yaml), ..Game::default() }
    }

    #[track_caller]
    pub fn apply(&mut self, entity: usize, id: &str) -> Attached {
        let template = self.catalog.template(id).unwrap();
        self.apply_effect(entity, &template)
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick_effects(|_| {}));
    }
}

#[tag]
pub struct Buff;

#[tag]
pub struct Debuff;

#[tag(implies(Debuff))]
pub struct Magic;

#[tag]
pub struct Sprinting;

#[tag]
pub trait Multiplying {
    fn multiplier(&self) -> f32;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vulnerability {
    pub multiplier: f32,
    #[serde(default)]
    pub school: School,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum School {
    #[default]
    Physical,
    Magic,
}

#[effect(passive, world = Game, tags(dyn Multiplying), check = check_multiplier, formerly = "Weak")]
impl Vulnerability {}

impl Multiplying for Vulnerability {
    fn multiplier(&self) -> f32 {
        self.multiplier
    }
}

fn check_multiplier(this: &Vulnerability, problems: &mut Problems) {
    if this.multiplier < 0.0 {
        problems.add("multiplier", "must not be negative");
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DamageOverTime {
    pub amount: u32,
}

#[effect(passive, look = Look::default().with_icon("hurt.png").with_extra("ring", "red"))]
impl DamageOverTime {
    fn periodic(&self, cx: &mut Cx<Game>) {
        cx.world.damage[cx.entity] += self.amount * cx.stacks();
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Area {
    Everywhere,
    Circle { radius: f32 },
    Donut { inner: f32, outer: f32 },
    Polygon(Vec<Point>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f32,
    pub z: f32,
}

/// Applies its links when it expires.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bomb {
    pub area: Option<Area>,
    #[serde(default)]
    pub then: Vec<EffectRef>,
}

#[effect(passive, check = check_area)]
impl Bomb {
    fn end(&self, cx: &mut Cx<Game>, why: End) {
        for link in self.then.iter().filter(|_| why == End::Expired) {
            let template = cx.world.catalog.resolve(link).unwrap();
            cx.world.apply_effect(cx.entity, &template);
        }
    }
}

fn check_area(this: &Bomb, problems: &mut Problems) {
    if matches!(this.area, Some(Area::Donut { inner, outer }) if inner >= outer) {
        problems.add("area.inner", "must be less than `outer`");
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Plain;

#[effect(passive, world = Game)]
impl Plain {}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stun;

#[effect(active, passive, world = Game, duration = 1.0, freeze, tags(Debuff))]
impl Stun {}

#[derive(Clone, Serialize, Deserialize)]
pub struct Dash {}

#[effect(active, world = Game, priority = 3)]
impl Dash {}

/// What else serde's derives can make.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assorted {
    pub label: String,
    pub flag: bool,
    pub small: u8,
    pub pair: (i32, f32),
    pub delay: Option<Span>,
    pub weights: BTreeMap<String, f32>,
    pub tagged: Vec<Tagged>,
    pub flat: Option<Flat>,
    pub either: Option<Either>,
    pub tree: Option<Box<Assorted>>,
    pub aliased: Option<Aliased>,
    pub tag: Option<effect_core::TagRef>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Tagged {
    Push { distance: f32, from: Option<Point> },
    Apply { status: EffectRef },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flat {
    pub height: f32,
    #[serde(flatten)]
    pub at: Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Either {
    Both { a: u8, b: u8 },
    One { a: u8 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aliased {
    #[serde(alias = "colour")]
    pub color: String,
}

#[effect(passive, world = Game)]
impl Assorted {}

#[track_caller]
pub fn load(yaml: &str) -> Catalog<Game> {
    Catalog::from_yaml(yaml).unwrap()
}

#[track_caller]
pub fn fields<C: Clone + effect_core::Fields>(yaml: &str) -> C {
    load(yaml).templates().next().unwrap().get::<C>().unwrap().clone()
}

/// Asserts that there are exactly these mistakes: each on its line, and saying this.
#[track_caller]
pub fn assert_told(error: &CatalogError, expected: &[(u32, &str)]) {
    assert_eq!(error.mistakes().len(), expected.len(), "{error}");
    for (mistake, &(line, words)) in error.mistakes().iter().zip(expected) {
        let told = mistake.to_string();
        assert_eq!(mistake.line().unwrap_or(0), line, "{error}");
        assert!(told.lines().next().unwrap().contains(words), "no {words:?} in {error}");
    }
}

#[track_caller]
pub fn assert_mistakes(yaml: &str, expected: &[(u32, &str)]) {
    assert_told(&Catalog::<Game>::from_yaml(yaml).unwrap_err(), expected);
}

/// An empty folder for one test.
pub fn folder(name: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("catalog").join(name);
    let _ = std::fs::remove_dir_all(&path);
    std::fs::create_dir_all(&path).unwrap();
    path
}
