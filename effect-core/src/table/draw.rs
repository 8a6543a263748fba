//! What `draw` is given.

use super::instance::Instance;
use super::world::EffectWorld;
use crate::store::Slot;

/// What a `draw` callback works with. It cannot change the world, so drawing cannot affect play.
pub struct DrawCx<'a, W: EffectWorld> {
    /// The game.
    pub world: &'a W,
    /// The holder of the effect.
    pub entity: W::Entity,
    /// What to draw on.
    pub canvas: &'a mut W::Canvas,
    /// How far the frame is between the last tick and the next, from 0 to 1.
    pub alpha: f32,
    pub(crate) slot: Slot,
}

impl<'a, W: EffectWorld> DrawCx<'a, W> {
    /// The instance that is being drawn.
    pub fn instance(&self) -> Instance<'a, W> {
        Instance::at(self.world.effects(), self.slot)
    }
}

/// One call of `draw_effects`.
pub(crate) struct DrawPass<'a, W: EffectWorld> {
    pub(crate) world: &'a W,
    pub(crate) canvas: &'a mut W::Canvas,
    pub(crate) alpha: f32,
}
