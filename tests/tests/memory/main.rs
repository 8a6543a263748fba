//! What the table allocates and keeps. This is a binary of its own because it counts every
//! allocation, each thread's apart.

mod release;
mod steady;

use effect_core::prelude::*;

#[derive(Clone, Default)]
struct Game {
    effects: Effects<Game>,
    calls: u32,
}

impl EffectWorld for Game {
    type Entity = u64;
    type Canvas = u32;

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }
}

const ADD: Stacking = Stacking::merge(StackRule::Add, TimerRule::Refresh);

#[tag]
struct Debuff;

#[derive(EffectEvent)]
struct Hit;

#[derive(Stat)]
struct Speed(Amount);

#[derive(Clone)]
struct Marker;

#[effect(active, passive, world = Game)]
impl Marker {}

/// Has every kind of callback.
#[derive(Clone)]
struct Poison(u32);

#[effect(active, passive, period = ticks(3), stacking = Stacking::separate())]
impl Poison {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.calls += self.0;
    }

    fn update(&mut self, _: &Cx<Game>) {
        self.0 ^= 2;
    }

    fn periodic(&self, cx: &mut Cx<Game>) {
        cx.world.run_hooks(cx.entity, &mut Hit);
    }

    fn reapply(&mut self, _: &Cx<Game>, incoming: Self) {
        self.0 = incoming.0;
    }

    fn end(&self, cx: &mut Cx<Game>, _: End) {
        cx.world.calls += 1;
    }

    fn draw(&self, cx: &mut DrawCx<Game>) {
        *cx.canvas += 1;
    }

    #[hook]
    fn hit(&self, cx: &mut Cx<Game>, _: &Hit) {
        cx.world.calls += 1;
    }

    #[modifier]
    fn speed(&self, speed: &mut Speed) {
        speed.0.add_percent(-1.0).strongest_flat("poison", -1.0);
    }
}
