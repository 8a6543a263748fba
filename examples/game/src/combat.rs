//! Targets and damage.

use crate::effects::{Death, Invulnerable};
use crate::{Game, Pose, UnitId};
use effect_core::prelude::*;

impl Game {
    /// The living units of the other side that are within `range` of a unit.
    pub fn foes_within(&self, id: UnitId, range: f32) -> impl Iterator<Item = UnitId> {
        (0..self.units.len()).filter(move |&other| {
            self.units[other].role.is_player() != self.units[id].role.is_player()
                && !self.effects.on(other).has::<Death>()
                && self.position(other).distance(self.position(id)) <= range
        })
    }

    /// Takes health from a unit, which may kill it. Returns whether it was hurt.
    ///
    /// Callbacks call this freely, even when the death removes the effect that is calling.
    pub fn hurt(&mut self, id: UnitId, damage: u32) -> bool {
        let (on, unit) = (self.effects.on(id), &mut self.units[id]);
        if on.has::<Invulnerable>() || on.has::<Death>() {
            return false;
        }
        unit.health = unit.health.saturating_sub(damage);
        if unit.health == 0 {
            self.remove_all_effects(id);
            self.set_active(id, Death);
        } else if on.active().is_none() {
            unit.animator.play(Pose::Flinch);
        }
        true
    }
}
