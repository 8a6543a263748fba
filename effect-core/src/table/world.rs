//! What a game implements.

use super::effects::Effects;
use std::fmt::Debug;
use std::hash::Hash;

/// A game's world: the one value that callbacks can reach, and that holds the table of effects.
///
/// Implementing this gives the world the methods of [`EffectsExt`](crate::EffectsExt).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a world that effects can live in",
    note = "if this is the table, call the method on the world that holds it: `game.add_passive(...)`",
    note = "a struct becomes a world when it has an `Effects` field and implements `EffectWorld`",
    note = "in Bevy the world is `BevyWorld`: use `commands.entity(e)`, or `BevyWorld::from_mut(world)`"
)]
pub trait EffectWorld: Sized + 'static {
    /// The key of whatever can hold effects. Small dense integers are fastest, but any key works.
    type Entity: Copy + Eq + Hash + Debug + 'static;

    /// What `draw` draws on. Use `()` if nothing draws.
    type Canvas: ?Sized;

    /// Whether [`effects`](Self::effects) is a look-up and not a field, as when the table is a
    /// resource of an ECS. A tick then asks for the table less often. No result depends on this.
    const EFFECTS_ARE_LOOKED_UP: bool = false;

    /// The table.
    fn effects(&self) -> &Effects<Self>;

    /// The same table.
    fn effects_mut(&mut self) -> &mut Effects<Self>;

    /// Whether the key names a live entity, for engines whose keys can outlive their entities.
    ///
    /// An application to one that does not is refused as
    /// [`Despawning`](crate::Refusal::Despawning), and one from it has no source.
    #[inline(always)]
    fn effect_entity_exists(&self, _entity: Self::Entity) -> bool {
        true
    }

    /// Tells an engine that mirrors the table that an entity has gained or lost an effect or a tag,
    /// or has become a source. [`Effects::mirror_only`] narrows this.
    ///
    /// It is called in the middle of the table's work, so it may read the table, but must put off
    /// anything that could change it. Replacing the table with a clone or a save does not call it.
    /// To hear again once that work is done, use [`Effects::put_off_news`].
    #[inline(always)]
    fn on_effects_changed(&mut self, _entity: Self::Entity) {}

    /// Carries out queued commands, for an engine in which any code may flush them.
    ///
    /// It is called before each call that may run a callback, and as the last part of each
    /// callback. So no command is left over to run in the middle of an unrelated one.
    #[inline(always)]
    fn flush_effect_commands(&mut self) {}
}
