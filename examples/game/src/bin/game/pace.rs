//! Real time into ticks.

use effect_core::FixedStep;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(16);

/// Says how many ticks each frame owes.
pub(crate) struct Pace {
    pub(crate) clock: FixedStep,
    last_frame: Instant,
    fast: bool,
}

impl Pace {
    pub(crate) fn new(fast: bool) -> Self {
        Pace { clock: FixedStep::new(game::HZ), last_frame: Instant::now(), fast }
    }

    /// Sleeps until the next tick or the next frame, and returns how many ticks are due.
    pub(crate) fn wait(&mut self) -> u32 {
        if self.fast {
            return 1;
        }
        std::thread::sleep(self.clock.until_next_tick().min(FRAME));
        let before = std::mem::replace(&mut self.last_frame, Instant::now());
        self.clock.advance(self.last_frame - before)
    }
}
