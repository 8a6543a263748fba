//! From buttons to effects.

use crate::effects::{Beam, Dash, Eat, Electrocution, Fear, Swing, TeleportAway};
use crate::{Action, Game, UnitId};
use effect_core::prelude::*;
use effect_vfx::Point;

/// How far a zap or a roar carries.
const NEARBY: f32 = 4.0;

impl Game {
    /// Does what a button asks, turning to `aim` first if that is a direction.
    pub(crate) fn act(&mut self, id: UnitId, action: Action, aim: Point) {
        let unit = &mut self.units[id];
        if unit.cooldown > 0 {
            return;
        }
        if !self.effects.on(id).is_frozen() {
            unit.agent.face(aim);
        }
        let (facing, cooldown) = (unit.agent.facing, if unit.role.is_player() { 8 } else { 32 });

        // Nothing here asks whether the unit is stunned or dead: those effects outrank these.
        let attached = match action {
            Action::Dash => self.set_active(id, Dash::towards(facing)),
            Action::Swing => self.set_active(id, Swing::default()),
            Action::Eat => self.set_active(id, Eat),
            Action::Teleport => {
                self.set_active(id, TeleportAway { to: self.position(id) + facing * 8.0 })
            }
            Action::Beam => {
                let foes = self.foes_within(id, Beam::RANGE);
                let Some(target) = foes.min_by_key(|&foe| self.units[foe].health) else { return };
                self.set_active(id, Beam { target })
            }
            // These two take no slot of their own, so they do have to ask.
            Action::Zap | Action::Roar if self.effects.on(id).active().is_some() => return,
            Action::Zap | Action::Roar => {
                for foe in self.foes_within(id, NEARBY).collect::<Vec<_>>() {
                    match action {
                        Action::Zap => self.set_active(foe, Electrocution.with_source(id)),
                        _ => self.set_active(foe, Fear.with_source(id)),
                    };
                }
                self.units[id].cooldown = cooldown;
                return;
            }
        };
        if attached.id().is_some() {
            self.units[id].cooldown = cooldown;
        }
    }
}
