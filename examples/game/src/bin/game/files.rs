//! Saves and recordings on disk, as JSON.

use anyhow::{Context, Result, bail, ensure};
use game::{Game, Recording, Save};
use serde::{Deserialize, Serialize};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// About a day of recording.
const MAX_MEGABYTES: u64 = 256;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum File {
    Save(Save),
    Recording(Recording),
}

pub(crate) fn load(path: &Path) -> Result<Game> {
    let game = read(path).and_then(|file| match file {
        File::Save(save) => Ok(save.restore()?),
        File::Recording(_) => bail!("it is a recording; use --replay"),
    });
    game.with_context(|| format!("cannot load {path:?}"))
}

/// A recording, and the game that it starts from.
pub(crate) fn load_recording(path: &Path) -> Result<(Game, Recording)> {
    let loaded = read(path).and_then(|file| match file {
        File::Recording(recording) => Ok((recording.start.restore()?, recording)),
        File::Save(_) => bail!("it is a save; use --load"),
    });
    loaded.with_context(|| format!("cannot replay {path:?}"))
}

fn read(path: &Path) -> Result<File> {
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "it is not a regular file");
    ensure!(metadata.len() <= MAX_MEGABYTES << 20, "it is larger than {MAX_MEGABYTES} MB");
    let text = fs::read_to_string(path)?;
    // Some editors put a byte order mark first.
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
        let problem = if error.is_eof() { "it is cut short" } else { "this game cannot read it" };
        // The message may quote the file, which must not reach the terminal as control codes.
        anyhow::anyhow!("{problem}: {}", error.to_string().replace(char::is_control, "?"))
    })
}

/// Where a file is to go.
#[derive(PartialEq)]
pub(crate) struct Destination(PathBuf);

impl Destination {
    /// Checks the place before the game is played, and not once there is something to lose.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let check = || {
            // Renaming would replace a link itself, and not the file behind it.
            let place = Destination(fs::canonicalize(path).or_else(|_| std::path::absolute(path))?);
            ensure!(place.0.is_file() || !place.0.exists(), "it is not a regular file");
            place.draft()?;
            Ok(place)
        };
        check().with_context(|| format!("cannot write {path:?}"))
    }

    /// Writes beside the place and then renames, so a failure leaves the old file whole.
    pub(crate) fn write(&self, file: &File) -> Result<()> {
        let write = || -> Result<()> {
            let mut draft = self.draft()?;
            draft.write_all(&serde_json::to_vec(file)?)?;
            draft.as_file().sync_all()?;
            draft.persist(&self.0)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {:?}", self.0))
    }

    fn draft(&self) -> Result<NamedTempFile> {
        let folder = self.0.parent().filter(|folder| folder.is_dir());
        Ok(NamedTempFile::new_in(folder.context("its folder does not exist")?)?)
    }
}
