use super::Haste;
use crate::{Game, Pose};
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

/// A meal, which heals and hastes only whoever finishes it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Eat;

#[effect(active, duration = 1.0, freeze)]
impl Eat {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.units[cx.entity].animator.play(Pose::Eating);
    }

    // Clean up always; reward only a natural end.
    fn end(&self, cx: &mut Cx<Game>, why: End) {
        let unit = &mut cx.world.units[cx.entity];
        unit.animator.reset();
        if !why.is_interrupted() {
            unit.health = unit.role.full_health().min(unit.health + 25);
            unit.animator.play(Pose::GrowBig);
            cx.world.add_passive(cx.entity, Haste);
        }
    }
}
