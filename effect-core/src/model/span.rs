//! Lengths of time as users write them, and their exact value in ticks or turns.

use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::ops::Mul;
use std::time::Duration;

/// The parts of a tick in which remainders are kept. It divides by 1000 and by every number up to
/// 16, so the periods and time scales that people write are exact.
pub(crate) const FINE: u64 = 360_360_000;

/// The longest span, in ticks: a year at 32 Hz.
pub(crate) const MAX_TICKS: u32 = 1 << 30;

/// The relative error that is forgiven: a few roundings of an `f32`.
const SLACK: f64 = 2.0 * f32::EPSILON as f64;

/// A length of time: [`secs`], [`ticks`], [`turns`] or [`forever`].
///
/// Wherever a span is wanted, a float or a [`Duration`] means seconds. Multiplying by a float
/// scales a span, rounding ticks and turns up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Span(pub(crate) Written);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Written {
    Secs(Exact),
    Ticks(u32),
    Turns(u32, TurnClock),
    Forever,
}

/// A float that is compared by its bits, so that options can be keys.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact(pub(crate) f64);

impl PartialEq for Exact {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Exact {}

impl Hash for Exact {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

/// Which turn edges a span counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub(crate) struct TurnClock {
    pub(crate) at_start: bool,
    pub(crate) of_source: bool,
}

/// A span in seconds. It rounds up to whole ticks, forgiving float error.
#[inline]
pub fn secs(seconds: impl Into<f64>) -> Span {
    Span(Written::Secs(Exact(seconds.into())))
}

/// A span of exactly `count` ticks.
#[inline]
pub const fn ticks(count: u32) -> Span {
    Span(Written::Ticks(count))
}

/// A span that counts the holder's turn ends.
#[inline]
pub const fn turns(count: u32) -> Turns {
    Turns { count, clock: TurnClock { at_start: false, of_source: false } }
}

/// A span that never runs out.
#[inline]
pub const fn forever() -> Span {
    Span(Written::Forever)
}

/// A span in turns, made by [`turns`]. It serves wherever a [`Span`] is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turns {
    count: u32,
    clock: TurnClock,
}

impl Turns {
    /// Counts turn starts, not turn ends.
    pub const fn at_start(mut self) -> Self {
        self.clock.at_start = true;
        self
    }

    /// Counts the source's turns, and the holder's once the source is gone.
    pub const fn of_source(mut self) -> Self {
        self.clock.of_source = true;
        self
    }
}

/// A value that can be given as a duration, period or decay.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a span of time",
    label = "this has no unit",
    note = "write seconds as a float (`2.0`), or use `secs(2)`, `ticks(2)`, `turns(2)`, \
            `forever()` or a `Duration`"
)]
pub trait IntoSpan {
    /// The span that this value means.
    fn into_span(self) -> Span;
}

macro_rules! into_span {
    ($($from:ty => |$value:ident| $span:expr;)*) => {$(
        impl IntoSpan for $from {
            #[inline]
            fn into_span(self) -> Span {
                self.into()
            }
        }

        impl From<$from> for Span {
            #[inline]
            fn from($value: $from) -> Span {
                $span
            }
        }
    )*};
}

into_span! {
    f32 => |seconds| secs(seconds);
    f64 => |seconds| secs(seconds);
    Duration => |duration| secs(duration.as_secs_f64());
    Turns => |turns| Span(Written::Turns(turns.count, turns.clock));
}

impl IntoSpan for Span {
    #[inline]
    fn into_span(self) -> Span {
        self
    }
}

impl PartialEq<Turns> for Span {
    fn eq(&self, turns: &Turns) -> bool {
        *self == turns.into_span()
    }
}

/// What is wrong with a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpanProblem {
    /// It is zero or negative.
    NotPositive,
    /// It is infinite or NaN.
    NotFinite,
    /// It is longer than 2^30 ticks.
    TooLong,
    /// It is a period or decay shorter than one tick.
    ShorterThanTick,
}

impl Display for SpanProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotPositive => "is not positive",
            Self::NotFinite => "is infinite or NaN; no limit is written `forever`",
            Self::TooLong => "is longer than 2^30 ticks; no limit is written `forever`",
            Self::ShorterThanTick => "is shorter than one tick",
        })
    }
}

/// A valid span, measured against a tick rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Length {
    /// In [`FINE`] parts of a tick.
    Fine(u64),
    Turns(u32, TurnClock),
    Forever,
}

impl Length {
    #[inline]
    pub(crate) fn clock(self) -> Option<TurnClock> {
        match self {
            Length::Turns(_, clock) => Some(clock),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn fine(self) -> Option<u64> {
        match self {
            Length::Fine(fine) => Some(fine),
            _ => None,
        }
    }

    /// Its whole ticks, or 0 if it is not in ticks.
    #[inline]
    pub(crate) fn ticks(self) -> u32 {
        self.fine().map_or(0, |fine| (fine / FINE) as u32)
    }

    #[inline]
    pub(crate) fn turns(self) -> u32 {
        match self {
            Length::Turns(count, _) => count,
            _ => 0,
        }
    }

    #[inline]
    pub(crate) fn span(self) -> Span {
        Span(match self {
            Length::Fine(fine) => Written::Ticks(fine.div_ceil(FINE) as u32),
            Length::Turns(count, clock) => Written::Turns(count, clock),
            Length::Forever => Written::Forever,
        })
    }
}

impl Span {
    /// The count, if this span is in ticks.
    pub fn as_ticks(self) -> Option<u32> {
        match self.0 {
            Written::Ticks(count) => Some(count),
            _ => None,
        }
    }

    /// How many ticks it lasts at `hz`, rounded as a duration is: for a game's own cooldowns and
    /// timelines. Zero is 0. Turns, `forever()` and what is negative or too long have no count.
    ///
    /// ```
    /// # use effect_core::prelude::*;
    /// assert_eq!(secs(0.3).to_ticks(32), Some(10));
    /// assert_eq!(ticks(7).to_ticks(60), Some(7));
    /// assert_eq!(secs(0).to_ticks(32), Some(0));
    /// assert_eq!(secs(-1).to_ticks(32), None);
    /// assert_eq!(forever().to_ticks(32), None);
    /// ```
    pub fn to_ticks(self, hz: u32) -> Option<u32> {
        match self.0 {
            Written::Ticks(0) | Written::Secs(Exact(0.0)) => Some(0),
            _ => self.duration(hz).ok()?.span().as_ticks(),
        }
    }

    /// The count, if this span is in turns.
    pub fn as_turns(self) -> Option<u32> {
        match self.0 {
            Written::Turns(count, _) => Some(count),
            _ => None,
        }
    }

    /// Whether it is zero or negative.
    #[inline]
    pub(crate) fn is_nothing(self) -> bool {
        matches!(self.0, Written::Ticks(0) | Written::Turns(0, _) | Written::Secs(Exact(..=0.0)))
    }

    /// The span as a duration: whole ticks, rounded up.
    #[inline]
    pub(crate) fn duration(self, hz: u32) -> Result<Length, SpanProblem> {
        let count = match self.0 {
            Written::Forever => return Ok(Length::Forever),
            Written::Ticks(0) | Written::Turns(0, _) => return Err(SpanProblem::NotPositive),
            Written::Turns(count, clock) => return Ok(Length::Turns(count, clock)),
            Written::Ticks(count) => count,
            Written::Secs(Exact(seconds)) => round_up(positive(seconds)? * f64::from(hz)),
        };
        if count > MAX_TICKS {
            return Err(SpanProblem::TooLong);
        }
        Ok(Length::Fine(u64::from(count) * FINE))
    }

    /// The span as something that repeats, which keeps its remainder.
    pub(crate) fn period(self, hz: u32) -> Result<Length, SpanProblem> {
        let whole = self.duration(hz)?;
        let Written::Secs(Exact(seconds)) = self.0 else { return Ok(whole) };
        match to_fine(seconds * f64::from(hz), u128::div_euclid) {
            ..FINE => Err(SpanProblem::ShorterThanTick),
            fine => Ok(Length::Fine(fine)),
        }
    }
}

fn positive(seconds: f64) -> Result<f64, SpanProblem> {
    match seconds {
        _ if !seconds.is_finite() => Err(SpanProblem::NotFinite),
        ..=0.0 => Err(SpanProblem::NotPositive),
        _ => Ok(seconds),
    }
}

/// Rounds up, unless only float error puts `count` above a whole number.
#[inline]
fn round_up(count: f64) -> u32 {
    let whole = count as u32;
    let rest = count - f64::from(whole);
    whole.saturating_add(u32::from(rest > (count * SLACK).min(0.5)))
}

/// A number from 0 to [`MAX_TICKS`] in [`FINE`] parts. It is read as the simplest fraction within
/// float error, so that `0.1_f32 * 32` is 16/5 and its fifth multiple is a whole tick.
///
/// Where `divide` has to round, a period goes down and a rate up, so that nothing comes late.
fn to_fine(value: f64, divide: fn(u128, u128) -> u128) -> u64 {
    let (mut fraction, mut previous, mut rest) = ((1_u128, 0_u128), (0, 1), value);
    while fraction.1 <= u128::from(FINE) {
        let term = rest as u64;
        let next = |last, before| u128::from(term) * last + before;
        (fraction, previous) =
            ((next(fraction.0, previous.0), next(fraction.1, previous.1)), fraction);
        if (fraction.0 as f64 / fraction.1 as f64 - value).abs() <= value * SLACK {
            break;
        }
        rest = (rest - term as f64).recip();
    }
    divide(fraction.0 * u128::from(FINE), fraction.1) as u64
}

/// A valid time scale in [`FINE`] parts of a tick for each tick.
pub(crate) fn to_rate(scale: f64) -> u64 {
    to_fine(scale, u128::div_ceil)
}

impl Mul<f64> for Span {
    type Output = Span;

    fn mul(self, factor: f64) -> Span {
        let scaled = |count| round_up(f64::from(count) * factor.max(0.0));
        match self.0 {
            Written::Secs(Exact(seconds)) => secs(seconds * factor),
            Written::Ticks(count) => ticks(scaled(count)),
            Written::Turns(count, clock) => Span(Written::Turns(scaled(count), clock)),
            Written::Forever if factor > 0.0 => self,
            Written::Forever => ticks(0),
        }
    }
}

impl Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        match self.0 {
            Written::Secs(Exact(seconds)) => write!(f, "{seconds} s"),
            Written::Ticks(count) => write!(f, "{count} tick{}", plural(count)),
            Written::Forever => f.write_str("forever"),
            Written::Turns(count, TurnClock { at_start, of_source }) => {
                let edge = if at_start { " at start" } else { "" };
                let owner = if of_source { " of source" } else { "" };
                write!(f, "{count} turn{}{edge}{owner}", plural(count))
            }
        }
    }
}

impl Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
