//! A game that uses every feature, and notes each callback in its own state.

pub(crate) use effect_core::prelude::*;
pub(crate) use serde::{Deserialize, Serialize};

use effect_core::SaveError;
use serde::de::DeserializeOwned;
use std::collections::HashMap;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Game {
    pub(crate) effects: Effects<Game>,
    /// Who is in range of every aura.
    pub(crate) in_range: Vec<u64>,
    pub(crate) cursor: TurnCursor,
    pub(crate) calls: Vec<String>,
    #[serde(skip)]
    pub(crate) cues: Cues<Cue>,
}

impl EffectWorld for Game {
    type Entity = u64;
    type Canvas = ();

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }
}

impl SavedWorld for Game {}

impl Game {
    pub(crate) fn run(&mut self, ticks: u64) {
        (0..ticks).for_each(|_| self.tick_effects(|_| {}));
    }

    pub(crate) fn cx(&mut self, attached: Attached) -> Cx<'_, Game> {
        self.effect_mut(attached.id().unwrap()).unwrap()
    }
}

fn note(cx: &mut Cx<Game>, what: &str) {
    let this = cx.instance();
    let line = format!("{} {} {} {what}", this.effects().current_tick(), this.name(), cx.entity);
    cx.world.calls.push(line);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cue {
    Whoosh(u64),
    Thud(u64),
    Flames(u64),
}

#[tag(formerly = "Curse")]
pub(crate) struct Hex;

#[tag(implies(Frozen, Hex))]
pub(crate) struct Control;

#[tag]
pub(crate) struct Stance;

#[tag]
pub(crate) trait Slowing {}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Freeze;

#[effect(passive, world = Game, duration = ticks(64), freeze)]
impl Freeze {}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Stun;

#[effect(active, duration = 0.5, tags(Control))]
impl Stun {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.cues.raise(&cx.world.effects, Cue::Thud(cx.entity));
    }

    fn end(&self, cx: &mut Cx<Game>, why: End) {
        note(cx, &format!("{why:?}"));
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Dash {
    pub(crate) travelled: f32,
}

#[effect(active, passive, duration = 0.3, disable_movement_inputs)]
impl Dash {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.cues.raise(&cx.world.effects, Cue::Whoosh(cx.entity));
    }

    fn update(&mut self, cx: &mut Cx<Game>) {
        self.travelled += cx.dt;
    }

    fn late_update(&self, cx: &mut Cx<Game>) {
        note(cx, &format!("{} {}", self.travelled, cx.dt));
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Poison {
    pub(crate) damage: usize,
}

#[effect(passive, formerly = "Venom", duration = ticks(320), period = ticks(96), tags(Hex))]
impl Poison {
    fn start(&self, cx: &mut Cx<Game>) {
        note(cx, "start");
    }

    fn periodic(&self, cx: &mut Cx<Game>) {
        note(cx, &format!("{}x{} from {:?}", self.damage, cx.stacks(), cx.source()));
    }

    fn end(&self, cx: &mut Cx<Game>, why: End) {
        note(cx, &format!("{why:?}"));
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Slow;

impl Slowing for Slow {}

#[effect(passive, tags(dyn Slowing), stacking = Stacking::merge(StackRule::Add, TimerRule::Longest).max(5))]
impl Slow {
    fn end(&self, cx: &mut Cx<Game>, why: End) {
        note(cx, &format!("{why:?}"));
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Aura;

#[effect(passive)]
impl Aura {
    fn update(&self, cx: &mut Cx<Game>) {
        let (id, in_range) = (cx.id(), cx.world.in_range.clone());
        cx.world.update_aura(id, in_range, Slow.with_linger(ticks(12)));
    }
}

/// Does nothing but carry options.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Ward;

#[effect(passive, world = Game)]
impl Ward {}

/// Fields of many shapes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bag {
    pub(crate) reach: f32,
    pub(crate) cap: Option<f64>,
    pub(crate) name: String,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) marks: HashMap<u64, f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Shape {
    Point,
    Circle(f32),
    Line(f32, i8),
    Ring { outer: f64, lasts: Span },
}

#[effect(passive, world = Game)]
impl Bag {}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Format {
    Json,
    /// JSON that a tool has rewritten with its keys in order.
    SortedJson,
    Ron,
    Postcard,
}

pub(crate) const FORMATS: [Format; 4] =
    [Format::Json, Format::SortedJson, Format::Ron, Format::Postcard];

impl Format {
    pub(crate) fn save(self, value: &impl Serialize) -> Vec<u8> {
        match self {
            Format::Json => serde_json::to_vec(value).unwrap(),
            Format::SortedJson => {
                let mut value = serde_json::to_value(value).unwrap();
                value.sort_all_objects();
                value.to_string().into()
            }
            Format::Ron => ron::to_string(value).unwrap().into(),
            Format::Postcard => postcard::to_allocvec(value).unwrap(),
        }
    }

    pub(crate) fn load<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, SaveError> {
        match self {
            Format::Json | Format::SortedJson => SaveError::catch(|| serde_json::from_slice(bytes)),
            Format::Ron => SaveError::catch(|| ron::de::from_bytes(bytes)),
            Format::Postcard => SaveError::catch(|| postcard::from_bytes(bytes)),
        }
    }

    #[track_caller]
    pub(crate) fn reloaded<T: Serialize + DeserializeOwned>(self, value: &T) -> T {
        self.load(&self.save(value)).unwrap_or_else(|error| panic!("{self:?}: {error}"))
    }
}

/// All that a game can see of its effects, read without the code that saves them.
pub(crate) fn seen(game: &Game) -> Vec<String> {
    let describe = |it: Instance<Game>| {
        let on = game.effects.on(it.entity());
        let what =
            (it.id(), it.name(), it.template(), it.look(), it.entity(), it.source(), it.stacks());
        let how = (it.tags(), it.stacking(), it.period(), it.priority(), it.is_active());
        let time = (it.elapsed_secs(), it.remaining(), it.fraction_left(), it.time_scale());
        let family = (it.parents().collect::<Vec<_>>(), it.children().collect::<Vec<_>>());
        let locks = (it.is_suppressed(), on.is_frozen(), on.has::<Hex>(), on.stacks::<Slow>());
        format!("{what:?} {how:?} {time:?} {family:?} {locks:?}")
    };
    game.effects.iter().map(describe).collect()
}

#[track_caller]
pub(crate) fn assert_same(ours: &Game, theirs: &Game) {
    assert_eq!(ours.effects.diff(&theirs.effects), []);
    assert_eq!(ours.effects.checksum(), theirs.effects.checksum());
    assert_eq!(seen(ours), seen(theirs));
    assert_eq!(ours.calls, theirs.calls);
}

/// A game with one of everything that a save can hold. The fixtures were written from this.
pub(crate) fn showcase() -> Game {
    let mut game = Game { in_range: vec![2, 3], ..Game::default() };
    let merging = Stacking::merge(StackRule::Add, TimerRule::Refresh).max(9).per_source();
    game.add_passive(0, Poison { damage: 3 }.with_period(0.1).with_source(9));
    game.add_passive(
        0,
        Poison { damage: 4 }.with_source(1).with_stacking(merging).with_template("nettle"),
    );
    game.add_passive(1, Aura);
    game.set_active(1, Dash::default().with_priority(2).with_time_scale(0.3));
    game.set_active(4, Stun.with_duration(2.0));
    game.add_passive(4, Ward.with_suppression::<Control>().with_duration(ticks(20)));
    game.add_passive(4, Ward.with_immunity::<dyn Slowing>().with_group::<Stance>());
    let look =
        Look::default().with_name("Deep \"Freeze\"").with_icon("ice.png").with_marker("flake");
    let look =
        look.with_priority(-2).with_visible(true).with_timer(false).with_extra("tint", "blue");
    let paused = game.add_passive(5, Freeze.with_look(look));
    game.add_passive(5, Poison { damage: 5 }.with_stacks(4).with_decay(0.4).without_tag::<Hex>());
    game.add_passive(6, Ward.with_tag_scaled::<Hex>(1.5).with_others_scaled(0.5));
    let stretched = game.add_passive(6, Poison { damage: 6 }.with_period(ticks(7)));
    game.add_passive(6, Ward.with_parent(stretched.id().unwrap()));
    let by_turns = Poison { damage: 7 }.with_duration(turns(3).at_start().of_source());
    game.add_passive(7, by_turns.with_period(turns(2)).with_decay(turns(4)).with_source(1));
    game.add_passive(8, Diminishing::of::<Control>());
    game.add_passive(8, Tenacity::against::<Hex>(25));
    game.set_active(8, Stun);
    let shapes = vec![Shape::Point, Shape::Ring { outer: 0.1, lasts: ticks(3) }];
    let marks = [(u64::MAX, 1.5)].into();
    game.add_passive(u64::MAX, Bag { reach: f32::INFINITY, shapes, marks, ..Bag::default() });
    game.run(5);
    game.cx(paused).pause();
    game.cx(stretched).set_duration(3.0);
    game.despawn_with_effects(9, |_| {});
    game.start_effect_turn(1);
    game.end_effect_turn(7);
    game.in_range = vec![2];
    game.run(4);
    game.calls.clear();
    game
}

/// Runs long enough for everything in the showcase to pulse and end.
pub(crate) fn play_out(game: &mut Game) {
    for _ in 0..5 {
        game.run(70);
        game.end_effect_turn(7);
        game.start_effect_turn(1);
    }
}
