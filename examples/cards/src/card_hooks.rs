//! What a card leaves behind for some turns.
//!
//! These count the hero's turn starts, so one turn covers the whole enemy phase.

use crate::game::Game;
use crate::rules::{Cost, Damage, DrawCount};
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

/// Takes 4 off all damage.
#[derive(Clone, Serialize, Deserialize)]
pub struct Aegis;

#[effect(passive, duration = turns(1).at_start())]
impl Aegis {
    #[hook(priority = 20)]
    fn soften(&self, _: &Cx<Game>, damage: &mut Damage) {
        damage.amount = damage.amount.saturating_sub(4);
    }
}

/// Cards cost half, rounded down.
#[derive(Clone, Serialize, Deserialize)]
pub struct Momentum;

#[effect(passive, duration = turns(1).at_start())]
impl Momentum {
    #[hook(priority = 20)]
    fn halve(&self, _: &Cx<Game>, cost: &mut Cost) {
        cost.0 /= 2;
    }
}

/// The next draw is half as large again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Foresight;

#[effect(passive, duration = turns(2).at_start())]
impl Foresight {
    #[hook(priority = 20)]
    fn widen(&self, _: &Cx<Game>, draw: &mut DrawCount) {
        draw.0 = draw.0.saturating_add(draw.0 / 2);
    }
}
