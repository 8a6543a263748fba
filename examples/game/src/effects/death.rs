use super::{Affliction, Invulnerable};
use crate::{Game, Pose, Sound};
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

/// Lying dead, and then respawning. No other active effect outranks it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Death;

#[effect(active, duration = 2.0, freeze, priority = 100, immune(Affliction))]
impl Death {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.units[cx.entity].animator.play(Pose::Death);
        cx.world.raise(Sound::Thud, cx.entity);
    }

    // A corpse that is despawned, or cleared with the level, must not come back.
    fn end(&self, cx: &mut Cx<Game>, why: End) {
        let unit = &mut cx.world.units[cx.entity];
        unit.animator.reset();
        if !why.is_interrupted() {
            unit.health = unit.role.full_health();
            unit.agent.place(unit.role.home());
            unit.animator.play(Pose::Fall);
            cx.world.grant_traits(cx.entity);
            cx.world.add_passive(cx.entity, Invulnerable.with_duration(1.0));
        }
    }
}
