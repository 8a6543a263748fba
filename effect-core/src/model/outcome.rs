//! How attaching, changing and ending turn out.

use super::id::EffectId;
use super::span::SpanProblem;
use super::tag::TagRef;
use std::fmt::{self, Display};

/// How deeply callbacks may nest. Past it, attaches and hooks are refused and `end`s wait.
pub const MAX_DEPTH: usize = 64;

/// How many attaches, hooks, retriggers and despawns one outermost callback may cause.
pub const MAX_WORK: u32 = 1 << 20;

/// The largest time scale.
pub const MAX_TIME_SCALE: f64 = 100.0;

/// What became of an application.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attached {
    /// It is a new instance.
    Started(EffectId),
    /// It changed a live instance.
    Merged(EffectId),
    /// It met a live instance and had nothing to change.
    Unchanged(EffectId),
    /// It was turned away.
    Refused(Refusal),
}

impl Attached {
    /// The instance that the application started or met.
    pub fn id(self) -> Option<EffectId> {
        match self {
            Self::Started(id) | Self::Merged(id) | Self::Unchanged(id) => Some(id),
            Self::Refused(_) => None,
        }
    }
}

/// What became of a change asked of a [`Cx`](crate::Cx).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The instance is now as asked.
    Made,
    /// Nothing changed.
    Refused(Refusal),
}

/// Why an instance ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum End {
    /// Its duration ran out, or its last stack decayed.
    Expired,
    /// [`Cx::finish`](crate::Cx::finish) was called.
    Finished,
    /// Another effect took the active slot.
    Displaced,
    /// A match under [`Stacking::replace`](crate::Stacking::replace), or another of its group, came.
    Replaced,
    /// It was removed or dispelled, or its parent ended.
    Removed,
    /// Its holder was despawned.
    Despawned,
}

impl End {
    /// Whether the effect was cut short. Only `Expired` and `Finished` are natural ends.
    pub fn is_interrupted(self) -> bool {
        !matches!(self, End::Expired | End::Finished)
    }
}

/// Why an application or a change was turned away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The holder is immune to this tag.
    Immune(TagRef),
    /// The holder is being despawned, or has been.
    Despawning,
    /// The holder already has as many separate instances as this cap allows.
    AtCap(u32),
    /// A hook cancelled the application.
    Cancelled,
    /// This active effect has a higher priority.
    Outranked(EffectId),
    /// The parent has ended.
    ParentGone,
    /// The instance has ended.
    Gone,
    /// `set_active` was called while the interrupted `end` of the holder's active effect ran.
    InsideInterruptedEnd,
    /// The duration is not a usable span.
    BadDuration(SpanProblem),
    /// The period is not a usable span.
    BadPeriod(SpanProblem),
    /// The decay is not a usable span.
    BadDecay(SpanProblem),
    /// The linger is not a usable span.
    BadLinger(SpanProblem),
    /// A time scale is not between 0 and [`MAX_TIME_SCALE`].
    BadTimeScale,
    /// The class has a `periodic` method, but no period was given.
    NoPeriod,
    /// The class has no `periodic` method to run.
    NoPeriodic,
    /// The count of stacks is zero.
    ZeroStacks,
    /// The cap is zero.
    ZeroCap,
    /// `Stacking::replace()` was given a cap.
    CapOnReplace,
    /// A priority was given to a passive effect.
    PriorityOnPassive,
    /// A duration in turns met one in ticks in a merge.
    MixedClocks,
    /// Callbacks are nested [`MAX_DEPTH`] deep.
    TooDeep,
    /// One outermost callback has caused [`MAX_WORK`] attaches, hooks and retriggers.
    TooMuchWork,
}

impl Refusal {
    /// Whether this means a programming mistake rather than a rule of play. Mistakes are also
    /// logged as errors through the `log` crate.
    pub fn is_mistake(self) -> bool {
        use Refusal::*;
        !matches!(
            self,
            Immune(_) | Despawning | AtCap(_) | Cancelled | Outranked(_) | ParentGone | Gone
        )
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Immune(tag) => write!(f, "the holder is immune to {}", tag.name()),
            Self::Despawning => write!(f, "the holder is being despawned"),
            Self::AtCap(cap) => write!(f, "the holder is at the cap of {cap}"),
            Self::Cancelled => write!(f, "a hook cancelled it"),
            Self::Outranked(id) => write!(f, "the active effect {id} has a higher priority"),
            Self::ParentGone => write!(f, "its parent has ended"),
            Self::Gone => write!(f, "the instance has ended"),
            Self::InsideInterruptedEnd => write!(
                f,
                "`set_active` was called from the `end` of an interrupted active effect; \
                 chain only when `!why.is_interrupted()`"
            ),
            Self::BadDuration(problem) => write!(f, "its duration {problem}"),
            Self::BadPeriod(problem) => write!(f, "its period {problem}"),
            Self::BadDecay(problem) => write!(f, "its decay {problem}"),
            Self::BadLinger(problem) => write!(f, "its linger {problem}"),
            Self::BadTimeScale => write!(f, "a time scale must be from 0 to {MAX_TIME_SCALE}"),
            Self::NoPeriod => write!(f, "it has a `periodic` method but no period; give it one"),
            Self::NoPeriodic => write!(f, "its class has no `periodic` method to run"),
            Self::ZeroStacks => write!(f, "its count of stacks is zero"),
            Self::ZeroCap => write!(f, "its cap is zero; leave `max` out for no cap"),
            Self::CapOnReplace => write!(f, "`replace` keeps one instance, so it takes no `max`"),
            Self::PriorityOnPassive => write!(f, "only an active effect can have a priority"),
            Self::MixedClocks => write!(f, "a duration in turns cannot merge with one in ticks"),
            Self::TooDeep => {
                write!(
                    f,
                    "callbacks are nested {MAX_DEPTH} deep; effects may be causing each other"
                )
            }
            Self::TooMuchWork => write!(
                f,
                "one callback has caused {MAX_WORK} attaches and hooks; \
                 effects may be causing each other"
            ),
        }
    }
}

impl std::error::Error for Refusal {}
