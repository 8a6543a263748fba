//! What a second application does.

use super::span::{FINE, Length, MAX_TICKS};

/// What happens when an effect is applied to a holder that already has a match.
///
/// Instances match when they have the same class, template and slot. The rule of the oldest live
/// match governs until none is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Stacking {
    pub(crate) mode: StackingMode,
    #[cfg_attr(feature = "serde", serde(rename = "max"))]
    pub(crate) cap: Option<u32>,
    pub(crate) per_source: bool,
}

/// The three kinds of [`Stacking`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum StackingMode {
    /// See [`Stacking::separate`].
    #[default]
    Separate,
    /// See [`Stacking::replace`].
    Replace,
    /// See [`Stacking::merge`].
    Merge(StackRule, TimerRule),
}

/// How a merge combines the live count with the incoming one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum StackRule {
    /// Their sum.
    Add,
    /// The larger.
    Max,
    /// The incoming count.
    Set,
}

/// How a merge combines the time left with the incoming duration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum TimerRule {
    /// The incoming duration, from now.
    Refresh,
    /// Their sum.
    Extend,
    /// The longer.
    Longest,
    /// The time left.
    Keep,
}

impl Stacking {
    const fn of(mode: StackingMode) -> Self {
        Stacking { mode, cap: None, per_source: false }
    }

    /// Each application is its own instance. This is the default.
    pub const fn separate() -> Self {
        Self::of(StackingMode::Separate)
    }

    /// An application ends its matches as [`Replaced`](crate::End::Replaced) and starts anew.
    pub const fn replace() -> Self {
        Self::of(StackingMode::Replace)
    }

    /// An application joins the live instance, which keeps its fields, tags and pulse phase.
    ///
    /// A buff that only starts its timer again is `merge(StackRule::Max, TimerRule::Refresh)`.
    pub const fn merge(stacks: StackRule, timer: TimerRule) -> Self {
        Self::of(StackingMode::Merge(stacks, timer))
    }

    /// Caps the instances of `separate`, or the stacks of `merge`.
    ///
    /// A cap of zero, or any cap on `replace`, is refused when the effect is attached.
    pub const fn max(mut self, cap: u32) -> Self {
        self.cap = Some(cap);
        self
    }

    /// Matches only instances that have the same source.
    pub const fn per_source(mut self) -> Self {
        self.per_source = true;
        self
    }

    /// Whether this separates, replaces or merges.
    pub const fn mode(self) -> StackingMode {
        self.mode
    }

    /// The cap given to [`max`](Self::max).
    pub const fn cap(self) -> Option<u32> {
        self.cap
    }

    /// Whether [`per_source`](Self::per_source) is set.
    pub const fn is_per_source(self) -> bool {
        self.per_source
    }

    /// The count after `incoming` meets `live`, which is 0 for a first application.
    #[inline]
    pub(crate) fn count(self, live: u32, incoming: u32) -> u32 {
        let StackingMode::Merge(rule, _) = self.mode else { return incoming };
        let cap = self.cap.unwrap_or(u32::MAX);
        // `set_stacks` may have put the count above the cap, and adding must not lower it.
        match rule {
            StackRule::Add => live.saturating_add(incoming).min(cap).max(live),
            StackRule::Max => incoming.min(cap).max(live),
            StackRule::Set => incoming.min(cap),
        }
    }
}

impl TimerRule {
    /// The time left after a merge, or `None` if one is in turns and the other in ticks.
    #[inline]
    pub(crate) fn combine(self, left: Length, incoming: Length) -> Option<Length> {
        use Length::{Fine, Forever, Turns};
        Some(match (self, left, incoming) {
            (_, Fine(_), Turns(..)) | (_, Turns(..), Fine(_)) => return None,
            (Self::Keep, ..) => left,
            (Self::Refresh, ..) => incoming,
            (_, Forever, _) | (_, _, Forever) => Forever,
            (Self::Extend, Fine(a), Fine(b)) => Fine((a + b).min(u64::from(MAX_TICKS) * FINE)),
            (Self::Extend, Turns(a, clock), Turns(b, _)) => Turns(a.saturating_add(b), clock),
            (Self::Longest, Fine(a), Fine(b)) => Fine(a.max(b)),
            (Self::Longest, Turns(a, _), Turns(b, _)) if b > a => incoming,
            (Self::Longest, Turns(..), Turns(..)) => left,
        })
    }
}
