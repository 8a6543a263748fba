//! A small brawl at 32 Hz. This library is the simulation alone: it reads no clock, keyboard or
//! file, so the same inputs always give the same game.
//!
//! ```
//! use game::{Action, Game, Input, effects::Dash};
//!
//! let mut game = Game::new(1);
//! game.step(&[Input::act(Action::Dash)]);
//! assert!(game.effects.on(0).has::<Dash>());
//!
//! let mut canvas = effect_vfx::DrawList::new(game::HZ);
//! game.draw(&mut canvas, 0.5);
//! ```
//!
//! Each file in [`effects`] is one effect, written to be copied.

#![forbid(unsafe_code)]

mod actions;
mod agent;
mod ai;
mod animator;
mod combat;
mod cue;
pub mod effects;
mod floor;
mod input;
mod recording;
mod save;
pub mod script;
mod unit;
mod world;

pub use agent::{Agent, Speed};
pub use animator::{Animator, Pose};
pub use cue::{Cue, Sound};
pub use floor::CORNER;
pub use input::{Action, Input};
pub use recording::{Diverged, Recording};
pub use save::{BadSave, Save};
pub use unit::{Role, Unit, UnitId};
pub use world::{Game, HZ};
