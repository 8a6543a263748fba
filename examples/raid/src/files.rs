//! Reading a data folder: `statuses/*.yaml`, `icons/` and `encounter.yaml`.

use std::fmt::{self, Debug, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use effect_core::CatalogError;
use effect_core::prelude::*;

use crate::encounter::Encounter;
use crate::signs::Signs;
use crate::statuses::gift_of;
use crate::{HZ, Raid};

/// The data folder that comes with the example. It is read when the program runs.
pub const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data");

const ENCOUNTER: &str = "encounter.yaml";

/// Why files did not load: one message for each mistake.
pub struct LoadError(Vec<String>);

impl LoadError {
    /// Each mistake, with its place.
    pub fn mistakes(&self) -> &[String] {
        &self.0
    }

    pub(crate) fn new(message: String) -> Self {
        LoadError(vec![message])
    }
}

impl From<CatalogError> for LoadError {
    fn from(error: CatalogError) -> Self {
        LoadError(error.mistakes().iter().map(ToString::to_string).collect())
    }
}

impl Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("\n"))
    }
}

impl Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}

pub(crate) fn read_folder(folder: &Path) -> Result<(Catalog<Raid>, Encounter), LoadError> {
    let catalog = read_catalog(folder, &status_files(folder)?)?;
    let encounter = catalog.read(folder.join(ENCOUNTER))?;
    Ok((catalog, encounter))
}

/// Checks files without starting a fight, and says what they hold.
///
/// A file is an encounter if it is named `encounter.yaml`, or a line starts with `party:` or
/// `timeline:`. The others make one catalog; if there are none, `folder`'s statuses do. With no
/// files at all, the whole folder is checked.
pub fn check(folder: &Path, files: &[PathBuf]) -> Result<String, LoadError> {
    let (mut encounters, mut statuses): (Vec<_>, Vec<_>) =
        files.iter().cloned().partition(|file| is_encounter(file));
    if files.is_empty() {
        encounters.push(folder.join(ENCOUNTER));
    }
    if statuses.is_empty() {
        statuses = status_files(folder)?;
    }
    let catalog = read_catalog(folder, &statuses)?;
    let (mut summary, mut mistakes) = (format!("statuses: {}", catalog.len()), Vec::new());
    for file in encounters {
        match catalog.read::<Encounter>(file) {
            Ok(Encounter { name, party, timeline, .. }) => {
                summary +=
                    &format!("; {name}: party of {}, steps: {}", party.len(), timeline.len());
            }
            Err(error) => mistakes.extend(LoadError::from(error).0),
        }
    }
    if mistakes.is_empty() { Ok(summary) } else { Err(LoadError(mistakes)) }
}

/// It goes by the text, so that a file with mistakes is still checked as what it was meant to be.
fn is_encounter(file: &Path) -> bool {
    let opens_part = |line: &str| {
        let key = line.trim_start_matches('\u{feff}').split(':').next().unwrap_or_default();
        matches!(key.trim_end().trim_matches(['"', '\'']), "party" | "timeline")
    };
    // The loader refuses what is larger.
    let text = File::open(file).and_then(|file| io::read_to_string(file.take(16 << 20)));
    file.ends_with(ENCOUNTER) || text.is_ok_and(|text| text.lines().any(opens_part))
}

fn status_files(folder: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let folder = folder.join("statuses");
    let listing = folder.read_dir().and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
    let mut files: Vec<PathBuf> =
        listing.map_err(|cause| LoadError::new(format!("{}: {cause}", folder.display())))?;
    files.retain(|file| {
        // Editors and file managers leave hidden companions beside the files that they open.
        let hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
        !hidden && (ending == "yaml" || ending == "yml")
    });
    files.sort();
    Ok(files)
}

fn read_catalog(folder: &Path, files: &[PathBuf]) -> Result<Catalog<Raid>, LoadError> {
    let builder = Catalog::builder().hz(HZ).icon_folder(folder.join("icons")).looks(Signs::check);
    let catalog = files.iter().fold(builder, |builder, file| builder.file(file)).build()?;
    // Such auras can multiply on every tick. A class's own check sees no other template.
    let mistake = |template: &Template<Raid>| {
        let (id, gift) = (template.id(), gift_of(template)?.id());
        gift_of(catalog.get(gift)?)?;
        Some(format!("in `{id}`: an aura cannot give an aura, and `{gift}` is one"))
    };
    let mistakes: Vec<_> = catalog.templates().filter_map(mistake).collect();
    if mistakes.is_empty() { Ok(catalog) } else { Err(LoadError(mistakes)) }
}
