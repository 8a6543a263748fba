//! One run of the game: where its inputs come from, and when it stops.

use crate::{Options, text};
use game::{Game, Input, script};
use signal_hook::consts::TERM_SIGNALS;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) struct Session {
    pub(crate) game: Game,
    /// Whether a player has taken over from the script.
    by_hand: bool,
    signalled: Arc<AtomicBool>,
}

impl Session {
    pub(crate) fn start(_options: &Options) -> anyhow::Result<Self> {
        let mut game = Game::new(1);
        game.effects.record_events(true);
        // A signal only asks the loop to stop, so that the terminal is put back.
        let signalled = Arc::default();
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        Ok(Session { game, by_hand: false, signalled })
    }

    /// What the script is showing, while it plays.
    pub(crate) fn caption(&self) -> Option<&'static str> {
        script::caption(self.game.tick()).filter(|_| !self.by_hand)
    }

    /// Runs a tick with the player's input, or else the script's. Returns what happened, or `None`
    /// if the run is over.
    pub(crate) fn step(&mut self, keys: Option<Input>) -> Option<Vec<String>> {
        if self.signalled.load(Ordering::Relaxed) {
            return None;
        }
        self.by_hand = keys.is_some();
        let input = keys.or_else(|| script::input(self.game.tick()))?;
        self.game.step(&[input]);
        let events: Vec<_> = self.game.effects.drain_events().collect();
        Some(events.iter().filter_map(|event| text::event(&self.game, event)).collect())
    }

    /// Ends the run, and sums it up in a line.
    pub(crate) fn finish(self) -> anyhow::Result<String> {
        Ok(format!("Stopped at tick {}.", self.game.tick()))
    }
}
