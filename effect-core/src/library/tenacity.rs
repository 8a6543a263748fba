//! Shorter effects, by tag.

use crate::model::class::{Class, Passive};
use crate::model::id::Location;
use crate::model::tag::{Tag, TagRef};
use crate::run::describe::{Describe, Effect};
use crate::run::events::Receiving;
use crate::table::world::EffectWorld;

/// A passive effect that shortens what its holder receives with one tag.
///
/// Durations round up, and several tenacities apply one after another. It is a hook on
/// [`Receiving`] with priority 100.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Tenacity {
    tag: TagRef,
    percent: u8,
}

impl Tenacity {
    /// Takes `percent` off the duration of each incoming `X`. At 100 or more they are refused.
    pub fn against<X: Tag + ?Sized>(percent: u8) -> Self {
        Tenacity { tag: X::tag_ref(), percent }
    }
}

#[diagnostic::do_not_recommend]
impl Class for Tenacity {}
#[diagnostic::do_not_recommend]
impl Passive for Tenacity {}

#[diagnostic::do_not_recommend]
impl<W: EffectWorld> Effect<W> for Tenacity {
    fn describe() -> Describe<W, Self> {
        super::extended(crate::__with_debug!(
            Self,
            Describe::<W, Self>::new("Tenacity", Location::here())
        ))
        .hook::<false, Receiving>(100, |this, _, event| {
            if event.tags().contains(&this.tag) {
                event.keep_percent(100_u8.saturating_sub(this.percent));
            }
        })
    }
}

impl Receiving {
    pub(super) fn keep_percent(&mut self, percent: u8) {
        match percent {
            0 => self.cancel(),
            _ => self.duration = self.duration * (f64::from(percent) / 100.0),
        }
    }
}
