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

#![forbid(unsafe_code)]

mod commands;
mod draw;
mod locks;
mod messages;
mod mirror;
mod plugin;
mod table;
mod world;

pub use commands::EffectCommands;
pub use draw::EffectCanvas;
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
    pub use crate::{
        BevyWorld, EffectApp, EffectCommands, EffectEvent, EffectMessage, EffectQuery,
        EffectSystems, EffectTable, EffectsPlugin, Frozen, MovementInputsDisabled, Stat, effect,
        tag,
    };
    pub use effect_core::prelude::*;
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
mod manual {}
