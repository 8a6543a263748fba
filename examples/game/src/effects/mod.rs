//! The effects, one to a file.
//!
//! | Effect | Shows |
//! |---|---|
//! | [`Dash`] | Disabled input, and restoring in `end` what `start` changed |
//! | [`Electrocution`] | A freeze, priority in the active slot, and a sticky pose |
//! | [`Fear`] | Overriding the input for one step at a time |
//! | [`Slow`] | A value recomputed from its base |
//! | [`Invulnerable`] | A marker that the game asks about, and immunity |
//! | [`Swing`] | State that belongs to one activation |
//! | [`HitStop`] | Pausing the holder's other effects |
//! | [`TeleportAway`] | Chaining on a natural end |
//! | [`Eat`], [`Haste`] | A reward for finishing, and a time scale |
//! | [`Beam`], [`Drained`] | A link between two units that ends from either side |
//! | [`Death`] | A respawn that nothing else can interrupt |

mod beam;
mod dash;
mod death;
mod eat;
mod electrocution;
mod fear;
mod haste;
mod hit_stop;
mod invulnerable;
mod slow;
mod swing;
mod tags;
mod teleport;

pub use beam::{Beam, Drained};
pub use dash::Dash;
pub use death::Death;
pub use eat::Eat;
pub use electrocution::Electrocution;
pub use fear::Fear;
pub use haste::Haste;
pub use hit_stop::HitStop;
pub use invulnerable::Invulnerable;
pub use slow::Slow;
pub use swing::Swing;
pub use tags::{Affliction, Melee, Stun};
pub use teleport::{TeleportAppear, TeleportAway};
