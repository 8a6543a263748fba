//! Bevy's `World` as a world that effects can live in.

use crate::draw::EffectCanvas;
use crate::table::{self, EffectTable};
use crate::{mapping, mirror, plugin};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use effect_core::{EffectWorld, Effects, MoveError};
use ref_cast::{RefCastCustom, ref_cast_custom};
use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::ptr;

/// Bevy's [`World`], to which it dereferences, with the methods of
/// [`EffectsExt`](crate::EffectsExt). Callbacks take a `Cx<BevyWorld>`.
///
/// The table stays in the world while callbacks run, as the resource [`EffectTable`], so the
/// observers, commands and systems that a callback sets off can read and change effects.
///
/// The world is flushed before each change to effects and at the end of each callback. So the
/// commands that a callback queues are part of it, under the same rules as its direct calls.
#[derive(RefCastCustom)]
#[repr(transparent)]
pub struct BevyWorld(World);

thread_local! {
    /// The world that was flushed last, until a `&mut World` is lent or taken. A flush of nothing
    /// costs about half as much as a small callback, and Bevy cannot be asked if one is needed.
    static FLUSHED: Cell<*const BevyWorld> = const { Cell::new(ptr::null()) };
}

impl BevyWorld {
    /// For an exclusive system or a command that needs an answer at once, such as whether an
    /// effect was refused or what hooks made of an event.
    ///
    /// This fixes the tick rate of a new table. Its methods panic if the plugin has not been added.
    #[inline]
    pub fn from_mut(world: &mut World) -> &mut Self {
        table::begin(world);
        Self::cast_mut(world)
    }

    /// For reading. In an ordinary system, use [`EffectQuery`](crate::EffectQuery).
    #[ref_cast_custom]
    pub fn from_ref(world: &World) -> &Self;

    #[inline]
    pub(crate) fn cast_mut(world: &mut World) -> &mut Self {
        FLUSHED.set(ptr::null());
        Self::wrap(world)
    }

    #[ref_cast_custom]
    fn wrap(world: &mut World) -> &mut Self;

    /// [`World::get_mut`]. It can queue no command, so a callback that uses it needs no flush.
    #[inline(always)]
    pub fn get_mut<T: Component<Mutability = Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Option<Mut<'_, T>> {
        self.0.get_mut(entity)
    }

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
        &mut EffectTable::of_mut(&mut self.0).effects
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

    /// Otherwise the next callback to spawn anything would run them, in the middle of its work.
    #[inline(always)]
    fn flush_effect_commands(&mut self) {
        if !ptr::eq(FLUSHED.get(), self) {
            self.0.flush();
            FLUSHED.set(self);
        }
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
        FLUSHED.set(ptr::null());
        &mut self.0
    }
}
