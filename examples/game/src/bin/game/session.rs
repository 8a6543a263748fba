//! One run of the game: where its inputs come from, when it stops, and what it leaves behind.

use crate::files::{self, Destination, File};
use crate::speaker::Speaker;
use crate::{Options, text};
use anyhow::{Result, ensure};
use game::{Diverged, Game, Input, Recording, Save, script};
use signal_hook::consts::TERM_SIGNALS;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Where the inputs come from.
enum Driver {
    Script,
    Player,
    Replay(Box<Recording>),
}

pub(crate) struct Session {
    pub(crate) game: Game,
    pub(crate) speaker: Speaker,
    driver: Driver,
    played: usize,
    limit: Option<usize>,
    save: Option<Destination>,
    record: Option<(Destination, Recording)>,
    diverged: Option<Diverged>,
    signalled: Arc<AtomicBool>,
}

impl Session {
    pub(crate) fn start(options: &Options) -> Result<Self> {
        let (mut game, driver) = match (&options.replay, &options.load) {
            (Some(path), _) => {
                let (game, recording) = files::load_recording(path)?;
                (game, Driver::Replay(Box::new(recording)))
            }
            (None, Some(path)) => (files::load(path)?, Driver::Script),
            (None, None) => (Game::new(1), Driver::Script),
        };
        game.effects.record_events(true);

        let save = options.save.as_deref().map(Destination::new).transpose()?;
        let record = options.record.as_deref().map(Destination::new).transpose()?;
        ensure!(save.is_none() || save != record, "--save and --record name the same file");
        let record = record.map(|place| (place, Recording::of(&game)));

        // A signal only asks the loop to stop, so that the terminal is put back and files written.
        let signalled = Arc::default();
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&signalled))?;
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        let (limit, speaker) = (options.ticks, Speaker::default());
        Ok(Session {
            game,
            speaker,
            driver,
            played: 0,
            limit,
            save,
            record,
            diverged: None,
            signalled,
        })
    }

    /// What is being shown.
    pub(crate) fn caption(&self) -> Option<&'static str> {
        match self.driver {
            Driver::Script => script::caption(self.game.tick()),
            Driver::Player => Some("You are playing"),
            Driver::Replay(_) => Some("A replay, checked at every tick"),
        }
    }

    /// Runs a tick, with `keys` once the player has taken over. Returns what happened, or `None`
    /// if the run is over.
    pub(crate) fn step(&mut self, keys: Option<Input>) -> Option<Vec<String>> {
        if self.signalled.load(Ordering::Relaxed) || self.limit == Some(self.played) {
            return None;
        }
        if let Driver::Replay(recording) = &self.driver {
            if self.played == recording.ticks() || self.diverged.is_some() {
                return None;
            }
            self.diverged = recording.replay(&mut self.game, self.played).err();
        } else {
            self.driver = if keys.is_some() { Driver::Player } else { Driver::Script };
            let inputs = [keys.or_else(|| script::input(self.game.tick()))?];
            match &mut self.record {
                Some((_, recording)) => recording.record(&mut self.game, &inputs),
                None => self.game.step(&inputs),
            }
        }
        self.played += 1;
        let events: Vec<_> = self.game.effects.drain_events().collect();
        let events = events.iter().filter_map(|event| text::event(&self.game, event));
        let cues =
            self.speaker.update(&self.game).into_iter().map(|cue| text::cue(&self.game, cue));
        Some(events.chain(cues).collect())
    }

    /// Writes the files that were asked for, and sums the run up in a line.
    pub(crate) fn finish(self) -> Result<String> {
        if let Some(diverged) = self.diverged {
            return Err(diverged.into());
        }
        // Both are tried, so that one's failure does not lose the other.
        let saved = self.save.map(|place| place.write(&File::Save(Save::of(&self.game))));
        let recorded = self.record.map(|(place, it)| place.write(&File::Recording(it)));
        saved.into_iter().chain(recorded).collect::<Result<()>>()?;
        Ok(format!("Stopped at tick {}, checksum {:016x}.", self.game.tick(), self.game.checksum()))
    }
}
