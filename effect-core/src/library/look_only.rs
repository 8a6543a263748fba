//! A status that is only shown.

use crate::model::class::{Class, Passive};
use crate::model::id::Location;
use crate::run::describe::{Describe, Effect};
use crate::table::world::EffectWorld;

pub(crate) const NAME: &str = "LookOnly";

/// A passive effect with no behaviour, for a status that is only its look, tags and timer.
///
/// It is the class of a catalog's `marker_of` variants.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LookOnly;

#[diagnostic::do_not_recommend]
impl Class for LookOnly {}
#[diagnostic::do_not_recommend]
impl Passive for LookOnly {}

#[diagnostic::do_not_recommend]
impl<W: EffectWorld> Effect<W> for LookOnly {
    fn describe() -> Describe<W, Self> {
        super::extended(crate::__with_debug!(
            Self,
            Describe::<W, Self>::new(NAME, Location::here())
        ))
    }
}
