//! What `draw` draws on, and the system that calls it.

use crate::table::Clock;
use crate::world::BevyWorld;
use bevy_ecs::prelude::*;
use bevy_ecs::world::CommandQueue;
#[cfg(feature = "gizmos")]
use bevy_gizmos::{config::DefaultGizmoConfigGroup, gizmos::GizmoBuffer, gizmos::Gizmos};
use effect_core::EffectsExt;

/// The `canvas` of a `DrawCx<BevyWorld>`.
#[derive(Default)]
#[non_exhaustive]
pub struct EffectCanvas {
    /// Has the drawing methods of Bevy's `Gizmos`: `cx.canvas.gizmos.circle_2d(..)`.
    #[cfg(feature = "gizmos")]
    pub gizmos: GizmoBuffer<DefaultGizmoConfigGroup, ()>,
    queue: CommandQueue,
}

impl EffectCanvas {
    /// Changes the world once every `draw` has run, to tint a sprite or move a model.
    ///
    /// Frames come at no fixed rate, so change only how things look, never what play depends on.
    pub fn queue(&mut self, command: impl FnOnce(&mut World) + Send + 'static) {
        self.queue.push(command);
    }
}

pub(crate) fn draw(
    world: &World,
    clock: Res<Clock>,
    mut canvas: Local<EffectCanvas>,
    mut commands: Commands,
    // A headless build of the game has no gizmos.
    #[cfg(feature = "gizmos")] mut gizmos: Option<Gizmos>,
) {
    #[cfg(feature = "gizmos")]
    let mut trade_buffers = |canvas: &mut EffectCanvas| match &mut gizmos {
        Some(gizmos) => std::mem::swap(&mut canvas.gizmos, gizmos),
        None => canvas.gizmos.clear(),
    };
    #[cfg(not(feature = "gizmos"))]
    let trade_buffers = |_: &mut EffectCanvas| {};

    trade_buffers(&mut canvas);
    BevyWorld::from_ref(world).draw_effects(&mut canvas, (clock.alpha)(world));
    trade_buffers(&mut canvas);
    commands.append(&mut canvas.queue);
}
