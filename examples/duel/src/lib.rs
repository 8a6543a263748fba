//! A turn-based battler whose statuses are effects.
//!
//! The game keeps no list of statuses, no timers and no ids. `effects.rs` says what each kind of
//! status does, and the report is read from the table and its event log.

#![forbid(unsafe_code)]

mod battle;
mod effects;
mod fighter;
mod report;
mod roster;
mod status;

pub use battle::{Battle, Side};
pub use fighter::{Action, Cleanse, Fighter, Skill, Target};
pub use report::{BattleResult, Event, FighterState, Reason, StatusState, Turn, TurnEnd};
pub use roster::{cow, dog};
pub use status::{Bonus, Kind, StackPolicy, Status, StatusError};
