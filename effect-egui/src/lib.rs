//! An inspector for [`effect_core`], to put in your own game: each entity's effects, sources and
//! fields, who holds each lock, why an attach was refused, and a timeline of the event log.
//!
//! ```
//! use effect_core::prelude::*;
//! use effect_egui::Inspector;
//! use egui_kittest::{Harness, kittest::Queryable};
//!
//! #[derive(Default)]
//! struct Game {
//!     effects: Effects<Game>,
//! }
//!
//! impl EffectWorld for Game {
//!     type Entity = usize;
//!     type Canvas = ();
//!     fn effects(&self) -> &Effects<Self> { &self.effects }
//!     fn effects_mut(&mut self) -> &mut Effects<Self> { &mut self.effects }
//! }
//!
//! #[derive(Clone)]
//! struct Stun;
//!
//! #[effect(active, world = Game, duration = 1.5, freeze)]
//! impl Stun {}
//!
//! let mut game = Game::default();
//! let mut inspector = Inspector::new(&mut game.effects);
//! game.set_active(7, Stun);
//!
//! // Each frame. The harness stands in for your window.
//! let window = Harness::new_ui(|ui| {
//!     inspector.record(&mut game.effects);
//!     inspector.show(ui, &game);
//! });
//! assert!(window.query_by_label("Frozen by Stun #1").is_some());
//! ```
//!
//! [`Inspector`] only reads the world, so looking cannot change play. [`Chip`] is its widget for one
//! effect, which also suits a HUD. The crate draws with egui alone, under any backend.

#![forbid(unsafe_code)]

mod chip;
mod details;
mod entities;
mod events;
mod inspector;
mod journal;
mod timeline;
mod view;
mod words;

pub use chip::Chip;
/// The version of egui that the inspector draws with.
pub use egui;
pub use inspector::Inspector;
pub use journal::Bookmark;

#[cfg(doctest)]
#[doc = include_str!("../../docs/inspector.md")]
struct Manual;
