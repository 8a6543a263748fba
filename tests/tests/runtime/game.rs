//! A small world, and effects that write down their callbacks and do what a test tells them.

pub use effect_core::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Game {
    pub effects: Effects<Game>,
    pub notes: Vec<String>,
    /// The tick of each pulse.
    pub pulses: Vec<u64>,
    pub damage: [u32; 4],
}

impl EffectWorld for Game {
    type Entity = usize;
    type Canvas = Vec<String>;

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }
}

impl Game {
    pub fn at(hz: u32) -> Game {
        Game { effects: Effects::new(hz), ..Game::default() }
    }

    pub fn run_to(&mut self, tick: u64) {
        while self.effects.current_tick() < tick {
            self.tick_effects(|_| {});
        }
    }

    /// Ticks until the instance has ended, and returns that tick.
    pub fn run_out(&mut self, id: EffectId) -> u64 {
        let limit = self.effects.current_tick() + 100_000;
        while self.is_live(id) {
            assert!(self.effects.current_tick() < limit, "{id} does not end");
            self.tick_effects(|_| {});
        }
        self.effects.current_tick()
    }

    pub fn note(&mut self, note: impl ToString) {
        self.notes.push(note.to_string());
    }

    /// What has been noted since the last call.
    pub fn story(&mut self) -> String {
        std::mem::take(&mut self.notes).join(", ")
    }

    pub fn is_live(&self, id: EffectId) -> bool {
        self.effects.instance(id).is_some()
    }

    #[track_caller]
    pub fn read(&self, id: EffectId) -> Instance<'_, Game> {
        self.effects.instance(id).expect("it is live")
    }

    #[track_caller]
    pub fn edit(&mut self, id: EffectId) -> Cx<'_, Game> {
        self.effect_mut(id).expect("it is live")
    }

    pub fn speed(&self, entity: usize) -> f32 {
        self.effects.on(entity).modify(Speed(Amount::new(100.0))).0.value()
    }

    pub fn hit(&mut self, entity: usize) {
        self.run_hooks(entity, &mut Hit);
    }

    /// The message with which `body` panics.
    #[track_caller]
    pub fn panic_of(&mut self, body: impl FnOnce(&mut Game)) -> String {
        let panic = catch_unwind(AssertUnwindSafe(|| body(self))).expect_err("it panics");
        let fixed = panic.downcast_ref::<&str>().map(|text| text.to_string());
        fixed.or_else(|| panic.downcast_ref().cloned()).expect("it has a message")
    }
}

pub trait Started {
    fn started(self) -> EffectId;
}

impl Started for Attached {
    #[track_caller]
    fn started(self) -> EffectId {
        let Attached::Started(id) = self else { panic!("expected a start, got {self:?}") };
        id
    }
}

pub fn ids<'a>(instances: impl Iterator<Item = Instance<'a, Game>>) -> Vec<EffectId> {
    instances.map(|instance| instance.id()).collect()
}

pub const ADD: Stacking = Stacking::merge(StackRule::Add, TimerRule::Refresh);
pub const REFRESH: Stacking = Stacking::merge(StackRule::Max, TimerRule::Refresh);

#[tag]
pub struct Buff;
#[tag]
pub struct Debuff;
#[tag(implies(Frozen, Debuff))]
pub struct Stun;
#[tag(formerly = "Posture")]
pub struct Stance;

#[derive(EffectEvent)]
pub struct Hit;

#[derive(Stat)]
pub struct Speed(pub Amount);

/// Has no fields and no callbacks.
#[derive(Clone)]
pub struct Marker;

#[effect(active, passive, world = Game)]
impl Marker {}

/// Changes speed by a percentage for each stack.
#[derive(Clone, Debug, PartialEq)]
pub struct Haste(pub f32);

#[effect(passive, world = Game)]
impl Haste {
    #[modifier]
    fn speed(&self, this: Instance<Game>, speed: &mut Speed) {
        speed.0.add_percent(self.0 * this.stacks() as f32);
    }
}

#[derive(Clone)]
pub struct Burn(pub u32);

#[effect(passive)]
impl Burn {
    fn periodic(&self, cx: &mut Cx<Game>) {
        cx.world.damage[cx.entity] += self.0;
        cx.world.pulses.push(cx.world.effects.current_tick());
    }
}

type Deed = Arc<dyn Fn(&mut Cx<Game>) + Send + Sync>;

/// A name to note callbacks under, and what to do in some of them.
#[derive(Clone)]
pub struct Script {
    name: &'static str,
    deeds: Vec<(&'static str, Deed)>,
}

pub fn named(name: &'static str) -> Script {
    Script { name, deeds: Vec::new() }
}

impl Script {
    /// `callback` may be `end`, or an end with its reason, as in `end Expired`.
    pub fn on<R>(
        mut self,
        callback: &'static str,
        deed: impl Fn(&mut Cx<Game>) -> R + Send + Sync + 'static,
    ) -> Script {
        self.deeds.push((callback, Arc::new(move |cx| _ = deed(cx))));
        self
    }

    fn play(&self, cx: &mut Cx<Game>, callback: &str) {
        cx.world.note(format_args!("{} {callback}", self.name));
        self.deeds.iter().filter(|deed| callback.starts_with(deed.0)).for_each(|deed| deed.1(cx));
    }
}

/// Notes its `start`, its `end` and its hook on [`Hit`].
#[derive(Clone)]
pub struct Life(pub Script);

pub fn life(name: &'static str) -> Life {
    Life(named(name))
}

#[effect(active, passive)]
impl Life {
    fn start(&self, cx: &mut Cx<Game>) {
        self.0.play(cx, "start");
    }

    fn end(&self, cx: &mut Cx<Game>, why: End) {
        self.0.play(cx, &format!("end {why:?}"));
    }

    #[hook]
    fn hit(&self, cx: &mut Cx<Game>, _: &Hit) {
        self.0.play(cx, "hit");
    }
}

/// Notes both updates and its `end`.
#[derive(Clone)]
pub struct Busy(pub Script);

#[effect(active, passive)]
impl Busy {
    fn update(&self, cx: &mut Cx<Game>) {
        self.0.play(cx, "update");
    }

    fn late_update(&self, cx: &mut Cx<Game>) {
        self.0.play(cx, "late");
    }

    fn end(&self, cx: &mut Cx<Game>, why: End) {
        self.0.play(cx, &format!("end {why:?}"));
    }
}

/// Notes its pulses, its `reapply` and its `end`. It is separate unless told to merge.
#[derive(Clone)]
pub struct Beat(pub Script);

#[effect(passive, period = ticks(1), stacking = Stacking::separate())]
impl Beat {
    fn periodic(&self, cx: &mut Cx<Game>) {
        self.0.play(cx, "pulse");
    }

    fn reapply(&self, cx: &mut Cx<Game>, _: Self) {
        self.0.play(cx, "reapply");
    }

    fn end(&self, cx: &mut Cx<Game>, why: End) {
        self.0.play(cx, &format!("end {why:?}"));
    }
}

/// Notes the built-in events.
#[derive(Clone)]
pub struct Watch(pub Script);

#[effect(passive)]
impl Watch {
    #[hook]
    fn inflicting(&self, cx: &mut Cx<Game>, _: &Inflicting) {
        self.0.play(cx, "inflicting");
    }

    #[hook]
    fn receiving(&self, cx: &mut Cx<Game>, _: &Receiving) {
        self.0.play(cx, "receiving");
    }

    #[hook]
    fn inflicted(&self, cx: &mut Cx<Game>, _: &Inflicted) {
        self.0.play(cx, "inflicted");
    }

    #[hook]
    fn counted(&self, cx: &mut Cx<Game>, event: &StacksChanged) {
        let why = event.end.map_or(String::new(), |why| format!(" {why:?}"));
        self.0.play(cx, &format!("counted {}>{}{why}", event.from, event.to));
    }
}
