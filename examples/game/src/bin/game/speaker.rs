//! Plays the game's cues as words, since a terminal has no sound worth the name.

use effect_core::{CueAction, CuePlayer};
use game::{Cue, Game};

/// For how many ticks a cue that plays once is shown.
const LINGER: u64 = 10;

#[derive(Default)]
pub(crate) struct Speaker {
    player: CuePlayer<Cue>,
    /// Each with its last tick, or `None` for a loop.
    playing: Vec<(Cue, Option<u64>)>,
}

impl Speaker {
    /// Catches up with the game, and returns the cues that have just begun.
    pub(crate) fn update(&mut self, game: &Game) -> Vec<Cue> {
        self.playing.retain(|(_, last)| last.is_none_or(|last| game.tick() <= last));
        let mut begun = Vec::new();
        for action in game.cue_actions(&mut self.player) {
            match action {
                CueAction::Play(cue) => begun.push((cue, Some(game.tick() + LINGER))),
                CueAction::Start(cue) => begun.push((cue, None)),
                CueAction::Stop(cue) => self.playing.retain(|&playing| playing != (cue, None)),
            }
        }
        self.playing.extend(&begun);
        begun.into_iter().map(|(cue, _)| cue).collect()
    }

    pub(crate) fn playing(&self) -> impl Iterator<Item = Cue> {
        self.playing.iter().map(|&(cue, _)| cue)
    }
}
