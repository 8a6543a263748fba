//! Bevy's `World` as a world that effects can live in.

use crate::draw::EffectCanvas;
use crate::table::{self, EffectTable};
use crate::{mapping, mirror, plugin};
use bevy_ecs::prelude::*;
use effect_core::{EffectWorld, Effects, MoveError};
use ref_cast::{RefCastCustom, ref_cast_custom};
use std::ops::{Deref, DerefMut};

/// Bevy's [`World`], to which it dereferences, with the methods of
/// [`EffectsExt`](crate::EffectsExt). Callbacks take a `Cx<BevyWorld>`.
///
/// The table stays in the world while callbacks run, as the resource [`EffectTable`], so the
/// observers, commands and systems that a callback sets off can read and change effects.
#[derive(RefCastCustom)]
#[repr(transparent)]
pub struct BevyWorld(World);

impl BevyWorld {
    /// For an exclusive system or a command that needs an answer at once, such as whether an
    /// effect was refused or what hooks made of an event.
    ///
    /// Its methods panic if the plugin has not been added.
    #[inline]
    pub fn from_mut(world: &mut World) -> &mut Self {
        table::begin(world);
        Self::cast_mut(world)
    }

    /// For reading. In an ordinary system, use [`EffectQuery`](crate::EffectQuery).
    #[ref_cast_custom]
    pub fn from_ref(world: &World) -> &Self;

    #[ref_cast_custom]
    pub(crate) fn cast_mut(world: &mut World) -> &mut Self;

    /// Replaces every effect with those of a save whose entities now have other ids. No callback
    /// runs, except the `end`s of effects whose holder does not exist.
    ///
    /// Holders and sources are mapped, and so are the fields of the classes that were named to
    /// [`map_effect_entities`](crate::EffectApp::map_effect_entities).
    ///
    /// # Errors
    /// If two entities are mapped to one. The world then keeps the effects that it had.
    ///
    /// # Panics
    /// Inside a callback.
    pub fn restore_effects(
        &mut self,
        saved: &Effects<Self>,
        mapper: &mut impl EntityMapper,
    ) -> Result<(), MoveError<Entity>> {
        let before = self.effects().clone();
        self.effects_mut().clone_from(saved);
        mapping::map(self, mapper).inspect_err(|_| self.effects_mut().clone_from(&before))?;
        plugin::follow(self);
        Ok(())
    }
}

#[cfg(feature = "serde")]
impl effect_core::SavedWorld for BevyWorld {}

impl EffectWorld for BevyWorld {
    type Entity = Entity;
    type Canvas = EffectCanvas;

    const EFFECTS_ARE_LOOKED_UP: bool = true;

    #[inline(always)]
    fn effects(&self) -> &Effects<Self> {
        EffectTable::of(self)
    }

    #[inline(always)]
    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut EffectTable::of_mut(self).effects
    }

    /// An entity that `Commands::spawn` has only promised counts too.
    #[inline]
    fn effect_entity_exists(&self, entity: Entity) -> bool {
        #[cfg(feature = "ggrs")]
        if crate::ggrs::is_hidden(self, entity) {
            return false;
        }
        self.entities().contains(entity)
    }

    /// Queued, since an insert in the middle of the table's work would run observers.
    #[inline]
    fn on_effects_changed(&mut self, entity: Entity) {
        mirror::queue_sync(&mut self.commands(), entity);
    }
}

impl Deref for BevyWorld {
    type Target = World;

    #[inline]
    fn deref(&self) -> &World {
        &self.0
    }
}

impl DerefMut for BevyWorld {
    #[inline]
    fn deref_mut(&mut self) -> &mut World {
        &mut self.0
    }
}
