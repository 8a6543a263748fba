//! Both preludes can be imported whole. The lint fails the build if a name is in both.

#![deny(ambiguous_glob_reexports)]

pub use bevy::prelude::*;
pub use effect_bevy::prelude::*;
