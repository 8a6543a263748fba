//! Changing effects from ordinary systems and observers.

#[cfg(feature = "catalog")]
use crate::catalog::EffectTemplate;
use crate::world::BevyWorld;
use bevy_ecs::prelude::*;
use effect_core::__private::{Active, Passive, SourceOf};
use effect_core::{Configure, Effect, EffectsExt, Select};

/// The methods of [`EffectsExt`] on `commands.entity(e)` and `world.entity_mut(e)`.
///
/// They take effect when the commands are applied, or at once on the world. Unlike Bevy's `insert`,
/// none panics if the entity has gone by then, since hitting something that has just died is
/// ordinary play: an application is refused as [`Despawning`](crate::Refusal::Despawning).
pub trait EffectCommands {
    /// Runs `command` with the world and this entity, for whatever has no method here: hooks,
    /// turns, or acting on a refusal. It runs even if the entity has gone.
    fn queue_effects(
        &mut self,
        command: impl FnOnce(&mut BevyWorld, Entity) + Send + 'static,
    ) -> &mut Self;

    /// Puts an effect in the entity's one active slot.
    fn set_active<A>(&mut self, effect: A) -> &mut Self
    where
        A: Configure<Effect: Effect<BevyWorld> + Active, Source: SourceOf<Entity>> + Send + 'static,
    {
        self.queue_effects(|world, entity| _ = world.set_active(entity, effect))
    }

    /// Adds an effect beside the entity's others.
    fn add_passive<A>(&mut self, effect: A) -> &mut Self
    where
        A: Configure<Effect: Effect<BevyWorld> + Passive, Source: SourceOf<Entity>>
            + Send
            + 'static,
    {
        self.queue_effects(|world, entity| _ = world.add_passive(entity, effect))
    }

    /// Applies a template from a catalog, in the slot that it names.
    #[cfg(feature = "catalog")]
    fn apply_effect(&mut self, template: &EffectTemplate) -> &mut Self {
        let template = template.clone();
        self.queue_effects(move |world, entity| _ = world.apply_effect(entity, &template))
    }

    /// [`apply_effect`](Self::apply_effect) with a source. For other options, use
    /// [`queue_effects`](Self::queue_effects).
    #[cfg(feature = "catalog")]
    fn apply_effect_from(&mut self, source: Entity, template: &EffectTemplate) -> &mut Self {
        let template = template.clone();
        self.queue_effects(move |world, entity| {
            world.apply_effect(entity, template.with_source(source));
        })
    }

    /// Ends the entity's oldest `X`.
    fn remove_effect<X: Select + ?Sized>(&mut self) -> &mut Self {
        self.queue_effects(|world, entity| _ = world.remove_effect::<X>(entity))
    }

    /// Ends every `X` that the entity has.
    fn remove_matching_effects<X: Select + ?Sized>(&mut self) -> &mut Self {
        self.queue_effects(|world, entity| _ = world.remove_matching_effects::<X>(entity))
    }

    /// Ends every effect that the entity has.
    fn remove_all_effects(&mut self) -> &mut Self {
        self.queue_effects(BevyWorld::remove_all_effects)
    }

    /// Ends the entity's effects and then despawns it, so that their `end`s still see its
    /// components. A plain `despawn` ends them too, but afterwards.
    fn despawn_with_effects(&mut self) {
        self.queue_effects(|world, entity| {
            world.despawn_with_effects(entity, move |world| _ = world.try_despawn(entity));
        });
    }
}

impl EffectCommands for EntityCommands<'_> {
    fn queue_effects(
        &mut self,
        command: impl FnOnce(&mut BevyWorld, Entity) + Send + 'static,
    ) -> &mut Self {
        let entity = self.id();
        let command = move |world: &mut World| command(BevyWorld::from_mut(world), entity);
        self.commands_mut().queue(command);
        self
    }
}

impl EffectCommands for EntityWorldMut<'_> {
    fn queue_effects(
        &mut self,
        command: impl FnOnce(&mut BevyWorld, Entity) + Send + 'static,
    ) -> &mut Self {
        let entity = self.id();
        self.world_scope(|world| {
            command(BevyWorld::from_mut(world), entity);
            world.flush();
        });
        self
    }
}
