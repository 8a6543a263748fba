use super::Affliction;
use crate::Game;
use crate::input::direction;
use effect_core::prelude::*;
use effect_vfx::{Color, Marker};
use serde::{Deserialize, Serialize};

/// Makes its holder walk away from its source, with their own speed and friction.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fear;

#[effect(active, duration = 0.5, disable_movement_inputs, priority = 5, tags(Affliction))]
impl Fear {
    // An override lasts one step, so there is nothing for an `end` to undo.
    fn update(&self, cx: &mut Cx<Game>) {
        let Some(source) = cx.source() else { return cx.finish() };
        let away = direction(cx.world.position(source), cx.world.position(cx.entity));
        cx.world.units[cx.entity].agent.override_input_for_next_step(away);
    }

    fn draw(&self, cx: &mut DrawCx<Game>) {
        let above = cx.world.drawn_at(cx.entity, cx.alpha).raised(2.5);
        cx.canvas.marker(Marker::Gaze, above, Color::DANGER);
    }
}
