//! Dashes, stuns, buffs and poisons for any engine. Write a struct and an `#[effect]` impl block;
//! get checked callbacks, locks that cannot leak, stacking, data catalogs and rollback.
//!
//! ```
//! use effect_core::prelude::*;
//!
//! #[derive(Default)]
//! struct Game {
//!     effects: Effects<Game>,
//!     health: [i32; 2],
//! }
//!
//! impl EffectWorld for Game {
//!     type Entity = usize;
//!     type Canvas = ();
//!     fn effects(&self) -> &Effects<Self> { &self.effects }
//!     fn effects_mut(&mut self) -> &mut Effects<Self> { &mut self.effects }
//! }
//!
//! #[derive(Clone)]
//! struct Frostbite {
//!     damage: i32,
//! }
//!
//! #[effect(passive, duration = 3.0, period = 1.0, freeze)]
//! impl Frostbite {
//!     fn periodic(&self, cx: &mut Cx<Game>) {
//!         cx.world.health[cx.entity] -= self.damage;
//!     }
//! }
//!
//! let mut game = Game { health: [100; 2], ..Game::default() };
//! game.add_passive(1, Frostbite { damage: 5 });
//! assert!(game.effects.on(1).is_frozen());
//!
//! for _ in 0..3 * 32 {
//!     game.tick_effects(|_game| { /* the game's own step */ });
//! }
//! assert_eq!(game.health, [100, 85]);
//! assert!(!game.effects.on(1).is_frozen());
//! ```
//!
//! Ask the table, [`Effects`], and change it through the world, with [`EffectsExt`]. Callbacks get
//! a [`Cx`]. The options of [`macro@effect`] are also methods, in [`Configure`].
//!
//! Two runs are identical if they make the same calls in the same order: no order here depends on
//! hashing, linking or addresses, and time is counted in integers.

#![forbid(unsafe_code)]

/// Declares a struct whose `clone_from` reuses the memory of every field, which the derive's does
/// not.
macro_rules! reusing_clone {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident $(<$param:ident>)? {
            $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$meta])*
        $vis struct $name $(<$param>)? {
            $($(#[$field_meta])* $field_vis $field: $type,)*
        }

        impl $(<$param: Clone>)? Clone for $name $(<$param>)? {
            fn clone(&self) -> Self {
                $name { $($field: self.$field.clone(),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

#[cfg(feature = "catalog")]
mod catalog;
mod cues;
mod library;
mod model;
#[cfg(feature = "serde")]
mod plain_serde;
mod registry;
mod run;
#[cfg(feature = "serde")]
mod save;
mod store;
mod table;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;

#[cfg(feature = "catalog")]
pub use catalog::{Catalog, CatalogBuilder, CatalogError, EffectRef, Mistake, Template};
pub use cues::{CueAction, CuePlayer, Cues};
pub use effect_macros::{EffectEvent, Stat, effect, tag};
pub use library::diminishing::Diminishing;
pub use library::look_only::LookOnly;
pub use library::tenacity::Tenacity;
pub use model::amount::Amount;
pub use model::configure::{Configure, Configured, FromEntity, FromHolder};
pub use model::fixed_step::FixedStep;
pub use model::id::{EffectId, Location};
pub use model::kind::EffectKind;
pub use model::look::Look;
pub use model::outcome::{Attached, Change, End, MAX_DEPTH, MAX_TIME_SCALE, MAX_WORK, Refusal};
pub use model::problems::Problems;
pub use model::span::{IntoSpan, Span, SpanProblem, Turns, forever, secs, ticks, turns};
pub use model::span_text::ParseSpanError;
pub use model::stacking::{StackRule, Stacking, StackingMode, TimerRule};
pub use model::tag::{
    AnyActive, Fields, Frozen, MovementInputsDisabled, Select, Tag, TagRef, UnitTag,
};
pub use registry::{ClassRef, Registry, RegistryError};
pub use run::cx::Cx;
pub use run::describe::Effect;
pub use run::events::{EffectEvent, Inflicted, Inflicting, Received, Receiving, StacksChanged};
pub use run::ext::EffectsExt;
pub use run::remove::DispelOrder;
pub use run::turns::{TurnCursor, TurnEdge};
#[cfg(feature = "serde")]
pub use save::{SavedWorld, diff::Difference, error::SaveError};
pub use table::draw::DrawCx;
pub use table::effects::Effects;
pub use table::instance::Instance;
pub use table::log::{Happened, LogEntry};
pub use table::on::{On, Stat};
pub use table::rekey::MoveError;
pub use table::world::EffectWorld;

/// What a file of effects needs. Bevy's prelude has a `Template` too, so there use `effect-bevy`'s.
pub mod prelude {
    #[cfg(feature = "serde")]
    pub use crate::SavedWorld;
    pub use crate::{
        Amount, AnyActive, Attached, Change, Configure, Cx, Diminishing, DispelOrder, DrawCx,
        EffectEvent, EffectId, EffectWorld, Effects, EffectsExt, End, FixedStep, Frozen, Happened,
        Inflicted, Inflicting, Instance, LogEntry, Look, MovementInputsDisabled, Problems,
        Received, Receiving, Refusal, Registry, Span, StackRule, Stacking, StacksChanged, Stat,
        Tenacity, TimerRule, TurnCursor, TurnEdge, effect, forever, secs, tag, ticks, turns,
    };
    #[cfg(feature = "catalog")]
    pub use crate::{Catalog, EffectRef, Template};
    pub use crate::{CueAction, CuePlayer, Cues};
}
