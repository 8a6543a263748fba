//! Uses the registry, a recording, a save and a catalog, and reports what it found. `check.sh`
//! compares the report from WebAssembly with the native one.

mod exports;

use effect_core::Catalog;
use effect_core::prelude::*;
use game::{Game, Recording, Save, script};
use std::error::Error;

/// Replays `recording`, which is JSON, and tries the rest on the game that it leaves.
///
/// # Errors
/// If the replay differs at any tick, or anything fails to load.
pub fn report(recording: &[u8]) -> Result<String, Box<dyn Error>> {
    let registry = Registry::<Game>::new()?;
    let mut lines =
        vec![format!("{registry:?}"), format!("fingerprint {:016x}", registry.fingerprint())];

    let recording: Recording = serde_json::from_slice(recording)?;
    let mut game = recording.start.restore()?;
    for index in 0..recording.ticks() {
        recording.replay(&mut game, index)?;
    }
    lines.push(format!("replayed to tick {}: {:016x}", game.tick(), game.checksum()));

    let catalog = Catalog::<Game>::from_yaml(include_str!("../statuses.yaml"))?;
    for (unit, template) in catalog.templates().enumerate() {
        // Whatever the unit was in the middle of might refuse it.
        game.remove_all_effects(unit);
        if let Attached::Refused(why) = game.apply_effect(unit, template) {
            return Err(format!("{} was refused: {why}", template.id()).into());
        }
    }
    lines.push(format!("applied {} templates: {:016x}", catalog.len(), game.checksum()));

    let save = serde_json::to_string(&Save::of(&game))?;
    let mut game = serde_json::from_str::<Save>(&save)?.restore()?;
    for _ in 0..100 {
        game.step(&script::duet(game.tick()));
    }
    lines.push(format!(
        "saved, loaded and played to tick {}: {:016x}",
        game.tick(),
        game.checksum()
    ));
    lines.push(save);
    Ok(lines.join("\n"))
}
