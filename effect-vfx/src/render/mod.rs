//! Draws a [`DrawList`](crate::DrawList) with wgpu.
//!
//! A frame is three instanced draws: the floor, the glows and the air. Areas are quads shaded by their
//! distance to the edge, and symbols come from an atlas, so both are smooth without multisampling.

mod atlas;
mod camera;
mod frame;
mod gpu;
mod meshes;
mod offscreen;
mod particles;
mod renderer;
mod symbols;

pub use camera::Camera;
pub use gpu::{Depth, Target};
pub use offscreen::{Image, Offscreen, OffscreenError};
pub use renderer::{FrameStats, Renderer};
