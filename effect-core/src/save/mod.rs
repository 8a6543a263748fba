//! Saves, checksums and diffs. They hold names and meaning, never where things are stored.

pub(crate) mod checksum;
pub(crate) mod diff;
mod digest;
pub(crate) mod error;
mod fingerprint;
mod format;
mod load;
mod read;
mod spelled;
mod validate;
mod walk;
mod write;

use crate::table::world::EffectWorld;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A world whose effects can be saved, loaded, checksummed and compared.
///
/// Implementing it makes [`Effects`](crate::Effects) `Serialize` and `Deserialize`. From then on
/// an effect of this world that lacks either trait fails to compile.
///
/// ```
/// # use effect_core::prelude::*;
/// # use serde::{Deserialize, Serialize};
/// #[derive(Default, Serialize, Deserialize)]
/// struct Game {
///     effects: Effects<Game>,
/// }
/// # impl EffectWorld for Game {
/// #     type Entity = u32;
/// #     type Canvas = ();
/// #     fn effects(&self) -> &Effects<Self> { &self.effects }
/// #     fn effects_mut(&mut self) -> &mut Effects<Self> { &mut self.effects }
/// # }
///
/// impl SavedWorld for Game {}
///
/// let (mut game, other) = (Game::default(), Game::default());
/// assert_eq!(game.effects.checksum(), other.effects.checksum());
/// game.tick_effects(|_| {});
/// assert_ne!(game.effects.checksum(), other.effects.checksum());
/// ```
#[diagnostic::on_unimplemented(
    message = "the effects of `{Self}` cannot be saved or checksummed yet",
    note = "add `impl SavedWorld for {Self} {{}}`"
)]
pub trait SavedWorld: EffectWorld<Entity: Serialize + DeserializeOwned> {}
