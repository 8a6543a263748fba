use crate::Game;
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

/// The instant for which a blow that lands holds its striker still. Their other effects, the swing
/// among them, lose no time.
#[derive(Clone, Serialize, Deserialize)]
pub struct HitStop;

#[effect(
    passive,
    world = Game,
    duration = ticks(3),
    freeze,
    pause_others,
    stacking = Stacking::merge(StackRule::Max, TimerRule::Refresh)
)]
impl HitStop {}
