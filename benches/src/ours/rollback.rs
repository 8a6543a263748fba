//! What a netcode library does after a late input, in the battle.

use crate::Step;
use crate::spec::{self, Kind, Unit};
use effect_core::SavedWorld;
use effect_core::prelude::*;

world!(usize);
battle!(#[derive(serde::Serialize, serde::Deserialize)]);

#[derive(Clone, Default)]
struct Game {
    effects: Effects<Game>,
    units: Vec<Unit>,
}

impl SavedWorld for Game {}

impl Game {
    fn key(index: usize) -> usize {
        index
    }

    fn unit_mut(&mut self, key: usize) -> &mut Unit {
        &mut self.units[key]
    }

    fn copy_from(&mut self, source: &Game) {
        self.effects.clone_from(&source.effects);
        self.units.clone_from(&source.units);
    }
}

/// One call runs eight ticks at 1,000 units and takes a snapshot after each. With `checksums` it
/// first restores a snapshot, and also takes a checksum after each tick.
pub fn eight_ticks(checksums: bool) -> Step {
    let mut game = Game { units: spec::units(1_000).collect(), ..Game::default() };
    let mut ticks = 0..;
    ticks.by_ref().take(spec::SETTLE as usize).for_each(|tick| game.battle(tick));
    let mut snapshots = vec![game.clone(); 8];
    Box::new(move || {
        if checksums {
            game.copy_from(&snapshots[7]);
        }
        snapshots.iter_mut().zip(&mut ticks).fold(0, |sum, (snapshot, tick)| {
            game.battle(tick);
            snapshot.copy_from(&game);
            sum ^ if checksums { game.effects.checksum() } else { 0 }
        })
    })
}
