//! Sounds and flashes. Effects only raise them, so a tick that is simulated again plays none twice.

use crate::effects::{Beam, Electrocution};
use crate::{Game, UnitId};
use effect_core::{CueAction, CuePlayer};

/// Something for a front end to play, and the unit at which it happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cue(pub Sound, pub UnitId);

/// What a [`Cue`] plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    /// A dash begins.
    Whoosh,
    /// A blow lands.
    Thwack,
    /// A teleport arrives.
    Pop,
    /// A unit dies.
    Thud,
    /// Loops while a unit is electrocuted.
    Crackle,
    /// Loops while a unit channels a beam.
    Hum,
}

impl Game {
    /// Raises a cue that plays once.
    pub fn raise(&mut self, sound: Sound, at: UnitId) {
        self.cues.raise(&self.effects, Cue(sound, at));
    }

    /// What to play, start and stop. Call it once a frame, after any rolling back.
    pub fn cue_actions(&self, player: &mut CuePlayer<Cue>) -> Vec<CueAction<Cue>> {
        // Loops are read from the live effects, so one that a rollback takes away falls silent.
        let looping = self.effects.iter().filter_map(|effect| {
            let crackle = effect.is::<Electrocution>().then_some(Sound::Crackle);
            let hum = effect.is::<Beam>().then_some(Sound::Hum);
            Some(Cue(crackle.or(hum)?, effect.entity()))
        });
        player.update(&self.effects, &self.cues, looping)
    }
}
