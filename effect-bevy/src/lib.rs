//! Dashes, stuns, buffs and poisons for Bevy. Add [`EffectsPlugin`], and write a struct and an
//! `#[effect]` impl block.
//!
//! ```
//! use bevy::prelude::*;
//! use effect_bevy::prelude::*;
//!
//! #[derive(Component)]
//! struct Health(i32);
//!
//! #[derive(Clone)]
//! # #[derive(serde::Serialize, serde::Deserialize)]
//! struct Frostbite;
//!
//! #[effect(passive, duration = 3.0, period = 1.0, freeze)]
//! impl Frostbite {
//!     fn periodic(&self, cx: &mut Cx<BevyWorld>) {
//!         if let Some(mut health) = cx.world.get_mut::<Health>(cx.entity) {
//!             health.0 -= 5;
//!         }
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, EffectsPlugin));
//! app.add_systems(Startup, |mut commands: Commands| {
//!     commands.spawn(Health(100)).add_passive(Frostbite);
//! });
//! app.update();
//!
//! let world = app.world_mut();
//! assert_eq!(world.query_filtered::<&Health, With<Frozen>>().iter(world).count(), 1);
//! ```
//!
//! Systems read effects through [`EffectQuery`] and change them through [`EffectCommands`].
//! Callbacks get the whole `World`, as a [`BevyWorld`]. All of `effect-core` is re-exported, so
//! this crate is the only dependency that a game needs.
//!
//! | Feature | Adds |
//! |---|---|
//! | `catalog` | `EffectCatalog`, an asset |
//! | `gizmos` | Bevy's gizmos on the [`EffectCanvas`] |
//! | `serde` | Saves and checksums. Every effect must then derive serde's traits. |
//! | `ggrs` | `GgrsEffectsPlugin`, for rollback with bevy_ggrs. It turns on `serde`. |

#![forbid(unsafe_code)]
#![expect(hidden_glob_reexports, reason = "a lock is a type here, and not a value to insert")]

#[cfg(feature = "catalog")]
mod catalog;
mod commands;
mod draw;
#[cfg(feature = "ggrs")]
mod ggrs;
mod locks;
mod mapping;
mod messages;
mod mirror;
mod plugin;
mod table;
mod world;

#[cfg(feature = "catalog")]
pub use catalog::{EffectCatalog, EffectTemplate};
pub use commands::EffectCommands;
pub use draw::EffectCanvas;
#[cfg(feature = "ggrs")]
pub use ggrs::GgrsEffectsPlugin;
pub use locks::{Frozen, MovementInputsDisabled};
pub use messages::EffectMessage;
pub use plugin::{EffectApp, EffectSystems, EffectsPlugin};
pub use table::{EffectQuery, EffectTable};
pub use world::BevyWorld;

// The names above and these macros, whose code refers to this crate, shadow the core's.
pub use effect_core::*;
pub use effect_macros::{
    BevyEffectEvent as EffectEvent, BevyStat as Stat, bevy_effect as effect, bevy_tag as tag,
};

/// What a Bevy game needs. No name here collides with Bevy's prelude.
pub mod prelude {
    #[cfg(feature = "ggrs")]
    pub use crate::GgrsEffectsPlugin;
    pub use crate::{
        BevyWorld, EffectApp, EffectCommands, EffectEvent, EffectMessage, EffectQuery,
        EffectSystems, EffectTable, EffectsPlugin, Frozen, MovementInputsDisabled, Stat, effect,
        tag,
    };
    #[cfg(feature = "catalog")]
    pub use crate::{EffectCatalog, EffectTemplate};
    pub use effect_core::prelude::*;

    // Bevy's prelude has a `Template` too. This shadows the core's, so the name stays Bevy's.
    #[doc(hidden)]
    pub use bevy_ecs::template::Template;
}

// The effects of this page have no serde derives, as a newcomer's would not.
#[cfg(all(doctest, feature = "catalog", not(feature = "serde")))]
#[doc = include_str!("../../docs/bevy.md")]
mod manual {}

#[cfg(all(doctest, feature = "ggrs"))]
#[doc = include_str!("../../docs/bevy-rollback.md")]
mod rollback_manual {}
