use super::Melee;
use crate::Game;
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

/// Runs its holder's melee effects at twice the speed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Haste;

// Scales multiply, so a second meal replaces the first one's haste.
#[effect(
    passive,
    world = Game,
    duration = 1.5,
    scale_others(Melee, 2.0),
    stacking = Stacking::replace()
)]
impl Haste {}
