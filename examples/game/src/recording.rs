//! A game as its start and its inputs, in any serde format.

use crate::{Game, Input, Save};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// Where a game started, and each tick's inputs with the checksum that they led to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording {
    /// The game before the first recorded tick.
    pub start: Save,
    ticks: Vec<Tick>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Tick {
    inputs: Vec<Input>,
    checksum: u64,
}

impl Recording {
    /// Starts recording from where the game is.
    pub fn of(game: &Game) -> Self {
        Recording { start: Save::of(game), ticks: Vec::new() }
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> usize {
        self.ticks.len()
    }

    /// Runs a tick of the game, and adds it.
    pub fn record(&mut self, game: &mut Game, inputs: &[Input]) {
        game.step(inputs);
        self.ticks.push(Tick { inputs: inputs.to_vec(), checksum: game.checksum() });
    }

    /// Runs the recorded tick at `index`, on a game that has run those before it.
    ///
    /// # Errors
    /// If the game comes out differently.
    ///
    /// # Panics
    /// Unless `index` is less than [`ticks`](Self::ticks).
    pub fn replay(&self, game: &mut Game, index: usize) -> Result<(), Diverged> {
        let Tick { inputs, checksum: recorded } = &self.ticks[index];
        game.step(inputs);
        match game.checksum() {
            replayed if replayed == *recorded => Ok(()),
            replayed => Err(Diverged { tick: game.tick(), recorded: *recorded, replayed }),
        }
    }
}

/// A tick at which a replay differs from its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diverged {
    /// [`Game::tick`] once it had run.
    pub tick: u64,
    /// The checksum in the recording.
    pub recorded: u64,
    /// The checksum now.
    pub replayed: u64,
}

impl Display for Diverged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Diverged { tick, recorded, replayed } = self;
        write!(
            f,
            "the replay first differs at tick {tick}: its checksum is {replayed:016x}, \
             and {recorded:016x} was recorded"
        )
    }
}

impl std::error::Error for Diverged {}
