//! The core's two locks as components.
//!
//! The orphan rule keeps `Component` off the core's types, so each has a twin here that stands for
//! the same tag in every option, query and save.

use crate::mirror;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use effect_core::{Select, Tag, TagRef, UnitTag};
use std::any::TypeId;

macro_rules! lock {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// It is a tag, and also a component that the plugin keeps on whoever carries the tag.
        /// Filter queries by it. Only an effect can insert it, and a removal by hand is undone.
        #[derive(Component, Debug)]
        #[component(storage = "SparseSet", on_remove = Self::guard)]
        #[non_exhaustive]
        pub struct $name;

        impl $name {
            pub(crate) fn mirror(world: &mut World) {
                mirror::add::<Self, Self>(world, |entity| _ = entity.insert(Self));
            }

            // A hook costs less than the observers that guard a game's own components.
            fn guard(world: DeferredWorld, context: HookContext) {
                mirror::guard::<Self>(world, context.entity, false);
            }
        }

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
    ///
    /// ```compile_fail,E0423
    /// # use effect_bevy::prelude::*;
    /// bevy::prelude::World::new().spawn(Frozen);
    /// ```
    Frozen
}
lock! {
    /// The lock that ignores movement input, while effects may still drive the entity.
    MovementInputsDisabled
}
