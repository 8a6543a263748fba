//! What a programmer would use instead.

#[cfg(feature = "bevy")]
pub mod alchemy;
pub mod boxed;
#[cfg(feature = "bevy")]
pub mod ecs;
pub mod enums;
pub mod floor;
