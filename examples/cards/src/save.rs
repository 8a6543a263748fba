//! Saving and loading. The table and the waiting turn end are fields like any other.

use crate::game::Game;
use effect_core::SavedWorld;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

const MAX_SAVE: u64 = 1 << 20;

impl SavedWorld for Game {}

impl Game {
    /// Writes the battle to a new file, as JSON.
    ///
    /// # Errors
    /// If the file exists already, or cannot be written.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let json = serde_json::to_vec_pretty(self)?;
        File::create_new(path)?.write_all(&json)
    }

    /// Reads a battle that [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, or is not such a battle.
    pub fn load(path: &Path) -> io::Result<Game> {
        let mut json = String::new();
        if File::open(path)?.take(MAX_SAVE + 1).read_to_string(&mut json)? as u64 > MAX_SAVE {
            let why = format!("it is no saved battle: it is longer than {MAX_SAVE} bytes");
            return Err(io::Error::new(ErrorKind::InvalidData, why));
        }
        let parsed = serde_json::from_str::<Game>(json.trim_start_matches('\u{feff}'));
        let mut game = parsed.map_err(|error| {
            // The message may quote the file.
            let why = error.to_string().replace(char::is_control, " ");
            io::Error::new(ErrorKind::InvalidData, format!("it is no saved battle: {why}"))
        })?;
        game.effects.record_events(true);
        Ok(game)
    }
}
