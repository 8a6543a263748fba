//! A game put aside, in any serde format.

use crate::Game;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// A game with its checksum.
///
/// The table checks itself as it loads, but it cannot know which units exist, or what values the
/// game's own fields may have. The checksum vouches for those.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    checksum: u64,
    game: Game,
}

impl Save {
    /// The game as it is now.
    pub fn of(game: &Game) -> Self {
        Save { checksum: game.checksum(), game: game.clone() }
    }

    /// The game, ready to go on exactly as the saved one would have.
    ///
    /// # Errors
    /// If it is not what was saved.
    pub fn restore(&self) -> Result<Game, BadSave> {
        if self.game.checksum() == self.checksum { Ok(self.game.clone()) } else { Err(BadSave) }
    }
}

/// A save that does not match its own checksum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadSave;

impl Display for BadSave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the game in it does not match its checksum: it has been edited or damaged")
    }
}

impl std::error::Error for BadSave {}
