//! Ready-made classes that work in any world. They are generic over it, which `#[effect]` does not
//! offer, so they describe themselves by hand.

pub(crate) mod diminishing;
pub(crate) mod look_only;
pub(crate) mod tenacity;

use crate::run::describe::{Describe, class_of};
use crate::table::class::ClassInfo;
use crate::table::world::EffectWorld;

pub(crate) fn classes<W: EffectWorld>() -> impl Iterator<Item = &'static ClassInfo<W>> {
    [
        class_of::<W, diminishing::Diminishing>(),
        class_of::<W, look_only::LookOnly>(),
        class_of::<W, tenacity::Tenacity>(),
    ]
    .into_iter()
}

/// What `__extend!` does for other classes. It cannot tell whether a generic world is saved.
#[cfg(feature = "serde")]
fn extended<W: EffectWorld, C: crate::__private::probe::Saveable>(
    class: Describe<W, C>,
) -> Describe<W, C> {
    crate::__private::probe::Saved.admit(class).codec(|codec| codec.writing::<C>().reading::<C>())
}

#[cfg(not(feature = "serde"))]
fn extended<W: EffectWorld, C>(class: Describe<W, C>) -> Describe<W, C> {
    class
}
