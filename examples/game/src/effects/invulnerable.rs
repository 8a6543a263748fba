use super::Affliction;
use crate::Game;
use effect_core::prelude::*;
use effect_vfx::Color;
use serde::{Deserialize, Serialize};

/// No damage and no new affliction. [`Game::hurt`] asks `has::<Invulnerable>()`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Invulnerable;

// Merging keeps one instance, so the first of two to end cannot turn the ghost form off early.
#[effect(
    passive,
    duration = 2.0,
    immune(Affliction),
    stacking = Stacking::merge(StackRule::Max, TimerRule::Longest)
)]
impl Invulnerable {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.units[cx.entity].animator.ghost_form = true;
    }

    fn draw(&self, cx: &mut DrawCx<Game>) {
        cx.canvas.ring(cx.world.drawn_at(cx.entity, cx.alpha), 1.0, Color::SAFE);
    }

    fn end(&self, cx: &mut Cx<Game>, _why: End) {
        cx.world.units[cx.entity].animator.ghost_form = false;
    }
}
