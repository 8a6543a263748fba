//! Ready-made classes that work in any world. They are generic over it, which `#[effect]` does not
//! offer, so they describe themselves by hand.

pub(crate) mod diminishing;
pub(crate) mod tenacity;

use crate::run::describe::class_of;
use crate::table::class::ClassInfo;
use crate::table::world::EffectWorld;

pub(crate) fn classes<W: EffectWorld>() -> impl Iterator<Item = &'static ClassInfo<W>> {
    [class_of::<W, diminishing::Diminishing>(), class_of::<W, tenacity::Tenacity>()].into_iter()
}
