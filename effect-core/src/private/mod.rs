//! What generated code calls. None of it is stable.

mod debug_probe;
mod listed;

#[cfg(feature = "serde")]
pub mod probe;

pub use crate::model::class::{Active, Class, Passive};
pub use crate::model::configure::SourceOf;
pub use crate::model::tag::TagInfo;
pub use crate::registry::{ClassEntry, TagEntry};
pub use crate::run::describe::{Describe, Options};
pub use crate::{
    __extend as extend, Configure, Cx, DrawCx, Effect, EffectEvent, EffectWorld, End, Fields,
    Frozen, Instance, Location, MovementInputsDisabled, Select, Stat, Tag, TagRef, UnitTag,
};
pub use debug_probe::DebugProbe;
pub use inventory;
pub use listed::{Listed, Lists, TagKey};

pub fn unit_tag<X: UnitTag>() -> TagRef {
    X::tag_ref()
}

/// Adds to a class what this crate's features need. A `cfg` in generated code would be read in the
/// user's crate, so the choice is made here.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __extend {
    ($world:ty, $class:ty, $describe:expr) => {
        $crate::__with_debug!($class, $describe)
    };
}
