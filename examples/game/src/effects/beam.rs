use super::Affliction;
use crate::{Game, UnitId};
use effect_core::prelude::*;
use effect_vfx::{Element, LineStyle};
use serde::{Deserialize, Serialize};

/// The caster's end of a channelled beam.
#[derive(Clone, Serialize, Deserialize)]
pub struct Beam {
    /// Who it drains.
    pub target: UnitId,
}

impl Beam {
    /// How far away a target can be chosen.
    pub const RANGE: f32 = 8.0;
}

#[effect(active, duration = 2.0, disable_movement_inputs)]
impl Beam {
    // However the beam ends, the link ends its child, so it needs no `end`.
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.add_passive(self.target, Drained.with_parent(cx.id()).with_source(cx.entity));
    }

    // The other way round: the target has died, or was immune.
    fn late_update(&self, cx: &mut Cx<Game>) {
        if cx.instance().children().next().is_none() {
            cx.remove();
        }
    }
}

/// The target's end of a [`Beam`]. It has no duration of its own.
#[derive(Clone, Serialize, Deserialize)]
pub struct Drained;

#[effect(passive, period = 0.25, tags(Affliction))]
impl Drained {
    fn periodic(&self, cx: &mut Cx<Game>) {
        cx.world.hurt(cx.entity, 3);
    }

    fn draw(&self, cx: &mut DrawCx<Game>) {
        let Some(caster) = cx.instance().source() else { return };
        let [from, to] = [caster, cx.entity].map(|id| cx.world.drawn_at(id, cx.alpha).raised(1.0));
        cx.canvas.line(from, to, LineStyle::Beam, Element::Fire.color());
    }
}
