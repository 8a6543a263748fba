//! The table that lives in a game's world, and the read-only views of it.

pub(crate) mod bases;
pub(crate) mod calls;
pub(crate) mod class;
#[cfg(feature = "serde")]
pub(crate) mod codec;
mod debug;
pub(crate) mod draw;
pub(crate) mod effects;
pub(crate) mod instance;
mod interest;
pub(crate) mod log;
pub(crate) mod on;
pub(crate) mod rekey;
pub(crate) mod relay;
pub(crate) mod world;
