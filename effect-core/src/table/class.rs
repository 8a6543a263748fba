//! A class's callbacks, with their types erased.

use super::draw::DrawPass;
use super::effects::Effects;
use super::world::EffectWorld;
use crate::model::class::Shape;
use crate::model::mark::Mark;
use crate::model::outcome::End;
use crate::model::problems::Problems;
use crate::model::spec::Preset;
use crate::store::Slot;
use crate::store::column::{Boxed, Payload, Values};
use std::any::Any;

/// A method of the user's. `writes` says that it takes `&mut self`.
pub(crate) struct Callback<F: ?Sized> {
    pub(crate) writes: bool,
    pub(crate) run: Box<F>,
}

/// A callback whose frame has been pushed.
pub(crate) struct Call<W: EffectWorld> {
    pub(crate) entity: W::Entity,
    pub(crate) slot: Slot,
    pub(crate) dt: f32,
}

// Each of these pops its frame, and returns the table to spare the caller a look-up.
pub(crate) type Run<W> = dyn Fn(&mut W, Call<W>) -> &mut Effects<W> + Send + Sync;
pub(crate) type RunEnd<W> = dyn Fn(&mut W, Call<W>, End) -> &mut Effects<W> + Send + Sync;
pub(crate) type RunReapply<W> =
    dyn for<'w> Fn(&'w mut W, Call<W>, &mut Payload) -> &'w mut Effects<W> + Send + Sync;
pub(crate) type RunHook<W> =
    dyn for<'w> Fn(&'w mut W, Call<W>, &mut dyn Any) -> &'w mut Effects<W> + Send + Sync;

pub(crate) type RunModifier<W> = dyn Fn(&Effects<W>, Slot, &mut dyn Any) + Send + Sync;
/// Runs a method of every instance in a column.
pub(crate) type Sweep<W> = dyn Fn(&mut W, u32) + Send + Sync;
pub(crate) type Draw<W> = dyn Fn(&mut DrawPass<W>, u32) + Send + Sync;
pub(crate) type Check = dyn Fn(&dyn Any, &mut Problems) + Send + Sync;
pub(crate) type AsDebug = fn(&dyn Any) -> &dyn std::fmt::Debug;

/// A hook or a modifier.
pub(crate) struct Listener<F: ?Sized> {
    pub(crate) mark: Mark,
    pub(crate) priority: i32,
    pub(crate) callback: Callback<F>,
}

type Shared<X> = dyn Fn(&dyn Any) -> Option<&X> + Send + Sync;
type Unique<X> = dyn Fn(&mut dyn Any) -> Option<&mut X> + Send + Sync;

/// Reads a class's fields as the trait `X`.
pub(crate) struct Cast<X: ?Sized> {
    pub(crate) shared: Box<Shared<X>>,
    pub(crate) unique: Box<Unique<X>>,
}

/// All that is known of a class in the world `W`. There is one for the life of the program.
pub(crate) struct ClassInfo<W: EffectWorld> {
    pub(crate) shape: Shape,
    pub(crate) preset: Preset,
    /// The slots that it may take.
    pub(crate) active: bool,
    pub(crate) passive: bool,
    pub(crate) formerly: Vec<&'static str>,
    pub(crate) start: Option<Callback<Run<W>>>,
    pub(crate) periodic: Option<Callback<Run<W>>>,
    pub(crate) reapply: Option<Callback<RunReapply<W>>>,
    pub(crate) end: Option<Callback<RunEnd<W>>>,
    pub(crate) update: Option<Box<Sweep<W>>>,
    pub(crate) late_update: Option<Box<Sweep<W>>>,
    pub(crate) draw: Option<Box<Draw<W>>>,
    pub(crate) hooks: Vec<Listener<RunHook<W>>>,
    pub(crate) modifiers: Vec<Listener<RunModifier<W>>>,
    /// A [`Cast`] for each of its `#[tag]` traits.
    pub(crate) casts: Vec<Boxed>,
    pub(crate) as_debug: Option<AsDebug>,
    pub(crate) check: Option<Box<Check>>,
    #[cfg(feature = "serde")]
    pub(crate) codec: super::codec::Codec,
    /// Set in a `SavedWorld` only, which spares other worlds its compile time.
    #[cfg(feature = "serde")]
    pub(crate) hash_column: Option<super::codec::HashColumn<W::Entity>>,
    pub(crate) new_values: fn(&Payload) -> Box<dyn Values>,
    pub(crate) boxed: fn(&mut Payload) -> Boxed,
}

impl<W: EffectWorld> ClassInfo<W> {
    pub(crate) fn cast<X: ?Sized + 'static>(&self) -> Option<&Cast<X>> {
        self.casts.iter().find_map(|cast| cast.downcast_ref())
    }
}
