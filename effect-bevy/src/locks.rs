//! The core's two locks as components.
//!
//! The orphan rule keeps `Component` off the core's types, so each has a twin here that stands for
//! the same tag in every option, query and save.

use bevy_ecs::prelude::*;
use effect_core::{Select, Tag, TagRef, UnitTag};
use std::any::TypeId;

macro_rules! lock {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It is a tag, and also a component that the plugin keeps on whoever carries the tag.
        /// Filter queries by it, but do not insert or remove it.
        #[derive(Component, Clone, Copy, Debug, Default)]
        #[component(storage = "SparseSet")]
        pub struct $name;

        impl Select for $name {
            #[inline(always)]
            fn selects() -> TypeId {
                effect_core::$name::selects()
            }
        }

        impl Tag for $name {
            fn tag_ref() -> TagRef {
                effect_core::$name::tag_ref()
            }
        }

        impl UnitTag for $name {}
    };
}

lock! {
    /// The lock that stops an entity: the game holds its velocity at zero.
    Frozen
}
lock! {
    /// The lock that ignores movement input, while effects may still drive the entity.
    MovementInputsDisabled
}
