//! Both preludes can be imported whole. The lint fails the build if a name is in both.

#![deny(ambiguous_glob_reexports)]

pub use bevy::prelude::*;
#[cfg(feature = "ggrs")]
pub use bevy_ggrs::prelude::*;
pub use effect_bevy::prelude::*;
