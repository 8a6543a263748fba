//! An instance's own time, which may run faster or slower than the table's, or stand still.

use super::span::{FINE, MAX_TICKS};

/// The moment of a timer that is not set.
pub(crate) const NEVER: u64 = u64::MAX;

/// Where an instance's own time stops, far enough from [`NEVER`] that any span can be added.
pub(crate) const END_OF_TIME: u64 = 1 << 62;

/// The timers of one instance. Moments are in [`FINE`] parts of a tick since it was attached, and
/// rates in such parts for each tick, so no remainder is ever lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Timing {
    pub(crate) elapsed: u64,
    /// When the duration last started.
    pub(crate) begun: u64,
    pub(crate) end: u64,
    pub(crate) pulse: u64,
    pub(crate) decay: u64,
    /// The instance's own time scale, and whether it is paused.
    pub(crate) own_rate: u64,
    pub(crate) paused: bool,
    /// The rate of coming ticks, with the holder's other effects counted.
    pub(crate) rate: u64,
    /// The rate at which the latest tick was counted. A change of rate in the middle of a tick
    /// leaves this alone, so that updates and timers agree on what that tick was worth.
    pub(crate) last_rate: u64,
}

impl Timing {
    pub(crate) fn advance(&mut self, ticks: u32) {
        if ticks > 0 {
            let passed = self.rate.saturating_mul(u64::from(ticks));
            self.elapsed = self.elapsed.saturating_add(passed).min(END_OF_TIME);
            self.last_rate = self.rate;
        }
    }

    /// The moment that is `span` from now.
    pub(crate) fn after(&self, span: Option<u64>) -> u64 {
        span.map_or(NEVER, |span| self.elapsed + span)
    }

    /// In how many ticks to look at `moment` again: 0 if it is due, `None` if it cannot come.
    pub(crate) fn wait(&self, moment: u64) -> Option<u32> {
        match moment.saturating_sub(self.elapsed) {
            0 => Some(0),
            _ if moment == NEVER || self.rate == 0 => None,
            left if self.rate == FINE => Some(left.div_ceil(FINE).min(MAX_TICKS.into()) as u32),
            left => Some(left.div_ceil(self.rate).min(MAX_TICKS.into()) as u32),
        }
    }

    /// Whether a repeating timer has come to `moment`. A fast tick may pass the end, and what lies
    /// beyond the end does not happen.
    pub(crate) fn reached(&self, moment: u64) -> bool {
        moment <= self.elapsed.min(self.end)
    }
}
