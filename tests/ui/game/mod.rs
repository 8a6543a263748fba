//! What the cases share, so that each holds little but its mistake.
#![allow(dead_code, unused_imports)]

pub use effect_core::prelude::*;

#[derive(Default)]
pub struct Game {
    pub effects: Effects<Game>,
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

#[derive(EffectEvent)]
pub struct Hit;

#[derive(Stat)]
pub struct Speed;

#[tag]
pub struct Debuff;

#[tag]
pub trait Slowing {}
