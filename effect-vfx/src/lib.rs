//! Areas of effect that hit exactly where they are drawn, and the visuals that go with them.
//!
//! ```
//! use effect_vfx::{DrawList, Element, FloorArea, Point, Shape, Visual, Window};
//!
//! // A breath of fire aimed at the tank, which strikes two seconds from now at 32 Hz.
//! let (boss, tank, healer) = (Point::ORIGIN, Point::new(4.0, 0.0), Point::new(-4.0, 0.0));
//! let cone = Shape::Cone { radius: 10.0, angle: 90.0 }.at(boss).aimed_at(tank);
//! let breath = FloorArea::new(cone, Window::telegraph(0, 64), Element::Fire);
//! assert!(breath.footprint.contains(tank));
//! assert!(!breath.footprint.contains(healer));
//!
//! // Each frame says what to draw. Halfway to impact, the warning is half full.
//! let mut list = DrawList::new(32);
//! list.begin(32, 0.0);
//! list.floor_area(&breath);
//! assert!(matches!(list.visuals(), [Visual::Area(area)] if area.progress == 0.5));
//! ```
//!
//! A [`Shape`] put on the ground is a [`Footprint`], which tests hits. With a [`Window`] of ticks and an
//! authored [`Vfx`] block it is a [`FloorArea`]. All of these are plain data for serde, and have a
//! `problems` method that checks their values. A [`DrawList`] collects one frame's [`Visual`]s.
//!
//! The crate knows nothing of entities or worlds, and by default depends on no graphics crate.
//!
//! # Features
//!
//! - `wgpu`: `Renderer` draws a list into your render pass, and `Offscreen` draws it to a PNG.
//! - `schemars`: `JsonSchema` for the plain data.

#![forbid(unsafe_code)]

mod area;
mod color;
mod draw_list;
mod footprint;
mod gallery;
mod mesh;
mod point;
mod polygon;
mod problem;
#[cfg(feature = "wgpu")]
mod render;
mod sample;
mod shape;
mod vfx;
mod visual;
mod vocabulary;

pub use area::{FloorArea, Window};
pub use color::{Color, ParseColorError};
pub use draw_list::DrawList;
pub use footprint::Footprint;
pub use gallery::{Gallery, Named};
pub use mesh::{Mesh, PlacedMesh};
pub use point::Point;
pub use problem::Problem;
#[cfg(feature = "wgpu")]
pub use render::{Camera, Depth, FrameStats, Image, Offscreen, OffscreenError, Renderer, Target};
pub use shape::Shape;
pub use vfx::{BurstVfx, FloorVfx, GlowVfx, Vfx};
pub use visual::{Area, Burst, Visual};
pub use vocabulary::{Element, LineStyle, Marker, Pattern, Waymark};
/// The version of wgpu that [`Renderer`] draws with.
#[cfg(feature = "wgpu")]
pub use wgpu;

#[cfg(doctest)]
#[doc = include_str!("../../docs/visuals.md")]
struct Manual;
