use super::Affliction;
use crate::{Game, Speed};
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

/// Halves walking speed. Applying it again only refreshes its timer.
#[derive(Clone, Serialize, Deserialize)]
pub struct Slow;

#[effect(
    passive,
    world = Game,
    duration = 0.5,
    tags(Affliction),
    stacking = Stacking::merge(StackRule::Max, TimerRule::Refresh)
)]
impl Slow {
    // The agent asks for `modify(base)` in every step. No speed is stored, so none can drift.
    #[modifier]
    fn halve(&self, speed: &mut Speed) {
        speed.0 *= 0.5;
    }
}
