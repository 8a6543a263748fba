//! Frame time into whole ticks.

use std::num::NonZeroU32;
use std::time::Duration;

const NANOS: u128 = 1_000_000_000;

/// Turns frame time into whole ticks, and the `alpha` for `draw`.
///
/// Time is kept in integers, so it never drifts. After a stall it catches up by at most a quarter
/// of a second, and drops the rest, so that a slow frame cannot cause a slower one.
///
/// ```
/// # use effect_core::FixedStep;
/// # use std::time::Duration;
/// let mut clock = FixedStep::new(32);
/// assert_eq!(clock.advance(Duration::from_micros(78_125)), 2);
/// assert_eq!(clock.alpha(), 0.5);
/// assert_eq!(clock.advance(Duration::from_secs(60)), 8);
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FixedStep {
    hz: NonZeroU32,
    max_ticks: NonZeroU32,
    /// Billionths of a tick that have passed and not been run.
    owed: u32,
}

impl FixedStep {
    /// A clock of `hz` ticks a second.
    ///
    /// # Panics
    /// If `hz` is zero.
    pub fn new(hz: u32) -> Self {
        let hz = NonZeroU32::new(hz).expect("the tick rate must be at least 1 Hz");
        FixedStep { hz, max_ticks: hz, owed: 0 }.with_max_ticks(hz.get().div_ceil(4))
    }

    /// Sets the most ticks that one frame may run.
    ///
    /// # Panics
    /// If `max_ticks` is zero.
    pub fn with_max_ticks(mut self, max_ticks: u32) -> Self {
        self.max_ticks =
            NonZeroU32::new(max_ticks).expect("a frame must be allowed at least one tick");
        self
    }

    /// Adds the time that a frame took, and returns how many ticks to run now.
    #[must_use = "run this many ticks"]
    pub fn advance(&mut self, frame: Duration) -> u32 {
        let owed = u128::from(self.owed) + frame.as_nanos() * u128::from(self.hz.get());
        self.owed = (owed % NANOS) as u32;
        (owed / NANOS).min(self.max_ticks.get().into()) as u32
    }

    /// How far the present is between the last tick and the next: at least 0, and less than 1.
    pub fn alpha(&self) -> f32 {
        ((f64::from(self.owed) / NANOS as f64) as f32).min(1_f32.next_down())
    }

    /// How long until the next tick is due.
    pub fn until_next_tick(&self) -> Duration {
        let missing = (NANOS as u64).saturating_sub(self.owed.into());
        Duration::from_nanos(missing.div_ceil(self.hz.get().into()))
    }
}
