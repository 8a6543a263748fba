use super::Stun;
use crate::Game;
use effect_core::prelude::*;
use effect_vfx::{Element, Marker};
use serde::{Deserialize, Serialize};

/// A stun. It displaces any action, and its priority refuses new ones until it ends.
#[derive(Clone, Serialize, Deserialize)]
pub struct Electrocution;

#[effect(active, duration = 1.0, freeze, priority = 10, tags(Stun))]
impl Electrocution {
    fn start(&self, cx: &mut Cx<Game>) {
        cx.world.units[cx.entity].animator.set_electrocuted(true);
    }

    fn draw(&self, cx: &mut DrawCx<Game>) {
        let above = cx.world.drawn_at(cx.entity, cx.alpha).raised(2.5);
        cx.canvas.marker(Marker::Element(Element::Lightning), above, Element::Lightning.color());
    }

    // The loop comes out in a sticky pose, so every end needs the reset.
    fn end(&self, cx: &mut Cx<Game>, _why: End) {
        let animator = &mut cx.world.units[cx.entity].animator;
        animator.set_electrocuted(false);
        animator.reset();
    }
}
