//! Diminishing returns, by tag.

use crate::model::class::{Class, Passive};
use crate::model::id::Location;
use crate::model::problems::Problems;
use crate::model::span::{IntoSpan, Length, Span, secs};
use crate::model::tag::{Tag, TagRef};
use crate::run::cx::Cx;
use crate::run::describe::{Describe, Effect};
use crate::run::events::{Receiving, StacksChanged};
use crate::table::instance::Instance;
use crate::table::world::EffectWorld;
use smallvec::SmallVec;

/// A passive effect under which each incoming effect with one tag is shorter than the one before,
/// until they are refused.
///
/// The count starts again once the holder has been free of the tag for the reset time. It is the
/// last hook on [`Receiving`], so an application that another hook cancels is not counted.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Diminishing {
    tag: TagRef,
    #[cfg_attr(feature = "serde", serde(default = "default_steps"))]
    steps: SmallVec<[u8; 8]>,
    #[cfg_attr(feature = "serde", serde(default = "default_reset"))]
    reset: Span,
    #[cfg_attr(feature = "serde", serde(default))]
    taken: u32,
    /// This instance's age in ticks when the tag last came or went.
    #[cfg_attr(feature = "serde", serde(default))]
    last_seen: u32,
}

impl Diminishing {
    /// Diminishes `X` to 100%, 50% and 25%, and resets after 15 seconds.
    pub fn of<X: Tag + ?Sized>() -> Self {
        let (steps, reset) = (default_steps(), default_reset());
        Diminishing { tag: X::tag_ref(), steps, reset, taken: 0, last_seen: 0 }
    }

    /// The percentage of its duration that each application keeps. Later ones are refused.
    pub fn steps(self, percents: &[u8]) -> Self {
        Diminishing { steps: percents.into(), ..self }
    }

    /// How long the holder must be free of the tag before the count starts again.
    ///
    /// # Panics
    /// If the span is not positive, or is in turns. A game with turns starts the count again by
    /// replacing this effect.
    #[track_caller]
    pub fn reset_after(self, reset: impl IntoSpan) -> Self {
        let this = Diminishing { reset: reset.into_span(), ..self };
        assert!(this.has_usable_reset(), "`reset_after({})`: {BAD_RESET}", this.reset);
        this
    }

    /// How many steps had been taken when the tag last came.
    pub fn taken(&self) -> u32 {
        self.taken
    }

    /// The tag that it diminishes.
    pub fn tag(&self) -> TagRef {
        self.tag
    }

    /// The percentage of its duration that an application would keep now; at 0 it would be
    /// refused. `this` is the instance that has these fields.
    pub fn next_percent<W: EffectWorld>(&self, this: Instance<W>) -> u8 {
        self.steps.get(self.counted(this) as usize).copied().unwrap_or(0)
    }

    fn has_usable_reset(&self) -> bool {
        self.reset.duration(1).is_ok_and(|length| length.clock().is_none())
    }

    fn check(&self, problems: &mut Problems) {
        if !self.has_usable_reset() {
            problems.add("reset", BAD_RESET);
        }
    }

    /// How many steps count against an application that comes now.
    fn counted<W: EffectWorld>(&self, this: Instance<W>) -> u32 {
        let (table, quiet) = (this.effects(), this.elapsed_ticks().wrapping_sub(self.last_seen));
        let reset = self.reset.duration(table.hz()).map(Length::span).ok().and_then(Span::as_ticks);
        let running = table.store.carrying(this.entity(), self.tag.mark()).next().is_some();
        if !running && reset.is_some_and(|reset| quiet >= reset) { 0 } else { self.taken }
    }

    fn receive<W: EffectWorld>(&mut self, cx: &Cx<W>, event: &mut Receiving) {
        let (percent, age) = (self.next_percent(cx.instance()), cx.instance().elapsed_ticks());
        self.taken = self.counted(cx.instance());
        event.keep_percent(percent);
        if percent != 0 {
            (self.taken, self.last_seen) = (self.taken + 1, age);
        }
    }
}

fn default_steps() -> SmallVec<[u8; 8]> {
    SmallVec::from_slice(&[100, 50, 25])
}

fn default_reset() -> Span {
    secs(15)
}

const BAD_RESET: &str = "the reset time must be positive, and in seconds or ticks";

#[diagnostic::do_not_recommend]
impl Class for Diminishing {}
#[diagnostic::do_not_recommend]
impl Passive for Diminishing {}

#[diagnostic::do_not_recommend]
impl<W: EffectWorld> Effect<W> for Diminishing {
    fn describe() -> Describe<W, Self> {
        super::extended(crate::__with_debug!(
            Self,
            Describe::<W, Self>::new("Diminishing", Location::here())
        ))
        .check(Self::check)
        .hook::<true, Receiving>(i32::MAX, |this, cx, event| {
            if event.tags().contains(&this.tag) {
                this.receive(cx, event);
            }
        })
        .hook::<true, StacksChanged>(i32::MIN, |this, cx, event| {
            if event.to == 0 && event.tags().contains(&this.tag) {
                this.last_seen = cx.instance().elapsed_ticks();
            }
        })
    }
}
