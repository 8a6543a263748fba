//! A boss fight in which programmers wrote a few behaviours and designers made the rest in files.
//!
//! ```
//! use raid::{Outcome, Raid};
//!
//! let mut raid = Raid::load(raid::DATA)?;
//! while raid.outcome().is_none() {
//!     raid.tick(&[]); // with no inputs, bots play everyone
//! }
//! assert_eq!(raid.outcome(), Some(Outcome::Won));
//! # Ok::<(), raid::LoadError>(())
//! ```
//!
//! The engine decides when things happen and the statuses decide what they do. Neither names the
//! other's parts: they meet in [`Services`] and in a few tags, stats and events.

#![forbid(unsafe_code)]

mod checks;
mod encounter;
mod engine;
mod files;
mod hit;
mod services;
mod signs;
mod statuses;

pub use engine::{Input, Line, Outcome, Prediction, Raid, Role, Unit};
pub use files::{DATA, LoadError, check};
pub use hit::Hit;
pub use services::{Buff, Debuff, Services};

/// Ticks in a second.
pub const HZ: u32 = 32;

/// A unit's place in [`Raid::units`].
pub type UnitId = usize;

/// The boss. The party follows, in the order of the encounter file.
pub const BOSS: UnitId = 0;
