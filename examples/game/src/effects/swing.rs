use super::{HitStop, Melee};
use crate::{Game, Sound, UnitId};
use effect_core::prelude::*;
use effect_vfx::{Footprint, Pattern, Point, Shape};
use serde::{Deserialize, Serialize};

/// A blow that is dangerous for its whole length, and hits each foe once.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Swing {
    // On the instance, so each swing starts afresh and a rollback restores it.
    already_hit: Vec<UnitId>,
}

impl Swing {
    /// How far it reaches.
    pub const REACH: f32 = 2.5;

    fn arc(from: Point, facing: Point) -> Footprint {
        Shape::Cone { radius: Self::REACH, angle: 120.0 }.at(from).aimed_at(from + facing)
    }
}

#[effect(active, duration = 0.3, disable_movement_inputs, tags(Melee))]
impl Swing {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.units[cx.entity].animator.attack();
    }

    // Late, so that it tests where everyone is after this tick's move.
    fn late_update(&mut self, cx: &mut Cx<Game>) {
        let unit = &cx.world.units[cx.entity];
        let (arc, damage) = (Self::arc(unit.agent.position, unit.agent.facing), unit.role.damage());
        for foe in cx.world.foes_within(cx.entity, Self::REACH).collect::<Vec<_>>() {
            if arc.contains(cx.world.position(foe)) && !self.already_hit.contains(&foe) {
                self.already_hit.push(foe);
                if cx.world.hurt(foe, damage) {
                    cx.world.add_passive(cx.entity, HitStop);
                    cx.world.raise(Sound::Thwack, foe);
                }
            }
        }
    }

    fn draw(&self, cx: &mut DrawCx<Game>) {
        let unit = &cx.world.units[cx.entity];
        let arc = Self::arc(unit.agent.drawn_at(cx.alpha), unit.agent.facing);
        cx.canvas.area(arc, Pattern::Plain, unit.role.color());
    }
}
