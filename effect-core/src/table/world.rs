//! What a game implements.

use super::effects::Effects;
use std::fmt::Debug;
use std::hash::Hash;

/// A game's world: the one value that callbacks can reach, and that holds the table of effects.
///
/// Implementing this gives the world the methods of [`EffectsExt`](crate::EffectsExt).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that effects can live in",
    note = "give it a field of type `Effects<{Self}>` and implement `EffectWorld` for it"
)]
pub trait EffectWorld: Sized + 'static {
    /// The key of whatever can hold effects. Small dense integers are fastest, but any key works.
    type Entity: Copy + Eq + Hash + Debug + 'static;

    /// What `draw` draws on. Use `()` if nothing draws.
    type Canvas: ?Sized;

    /// The table.
    fn effects(&self) -> &Effects<Self>;

    /// The same table.
    fn effects_mut(&mut self) -> &mut Effects<Self>;
}
