//! When things happen, and what the world holds. Nothing here names a status or a class.

mod bots;
mod combat;
mod movement;
mod picture;
mod services;
mod timeline;
mod unit;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use effect_core::prelude::*;
use effect_vfx::DrawList;
use serde::{Deserialize, Serialize};

use crate::encounter::Encounter;
use crate::files::read_folder;
use crate::{BOSS, HZ, LoadError, UnitId};
use combat::Strike;
pub use movement::{Input, Prediction};
pub use unit::{Role, Unit};

/// How many lines of the log are kept, so that a snapshot stays small.
const LOG_LINES: usize = 256;

/// One fight. A clone is a complete snapshot.
///
/// So is a save, but for the catalog: call [`reload`](Self::reload) after loading one.
#[derive(Clone, Serialize, Deserialize)]
pub struct Raid {
    effects: Effects<Raid>,
    #[serde(skip)]
    catalog: Catalog<Raid>,
    folder: PathBuf,
    encounter: Arc<Encounter>,
    units: Vec<Unit>,
    strikes: Vec<Strike>,
    random: u64,
    outcome: Option<Outcome>,
    log: VecDeque<Line>,
}

impl EffectWorld for Raid {
    type Entity = UnitId;
    type Canvas = DrawList;

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }
}

impl SavedWorld for Raid {}

/// How a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The boss fell.
    Won,
    /// The whole party was dead at once.
    Wiped,
    /// The time limit passed.
    OutOfTime,
}

/// One line of the combat log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// When it happened.
    pub tick: u64,
    /// What happened. It holds names from the data files as they were written.
    pub text: Arc<str>,
}

impl Raid {
    /// Starts the fight that a data folder such as [`DATA`](crate::DATA) describes.
    pub fn load(folder: impl AsRef<Path>) -> Result<Raid, LoadError> {
        let (catalog, encounter) = read_folder(folder.as_ref())?;
        Ok(Raid {
            effects: Effects::new(HZ),
            catalog,
            folder: folder.as_ref().to_owned(),
            units: Unit::roster(&encounter),
            strikes: Vec::new(),
            random: encounter.seed,
            outcome: None,
            log: VecDeque::new(),
            encounter: Arc::new(encounter),
        })
    }

    /// Reads the data folder again, new files included. Units and live statuses keep their values,
    /// and the new timeline goes on from now. After an error nothing has changed.
    pub fn reload(&mut self) -> Result<(), LoadError> {
        let (catalog, encounter) = read_folder(&self.folder)?;
        (self.catalog, self.encounter) = (catalog, Arc::new(encounter));
        Ok(())
    }

    /// Runs one tick. Bots play the players that have no input here.
    pub fn tick(&mut self, inputs: &[(UnitId, Input)]) {
        self.step(|raid| {
            for player in raid.players() {
                let given = inputs.iter().find(|(unit, _)| *unit == player);
                let input = given.map_or_else(|| raid.bot_input(player), |&(_, input)| input);
                raid.steer(player, input);
            }
            if raid.outcome.is_none() {
                raid.run_timeline();
                raid.attack_and_heal();
                raid.revive();
            }
            raid.land_strikes();
        });
        self.outcome = self.outcome.or_else(|| self.judge());
    }

    /// Gives a unit any status of the catalog. A debuff comes from the boss, and anything else from
    /// the unit itself.
    pub fn apply(&mut self, unit: UnitId, status: &EffectRef) -> Result<Attached, LoadError> {
        if unit >= self.units.len() {
            return Err(LoadError::new(format!("there is no unit {unit}")));
        }
        let template = self.catalog.resolve(status)?;
        let source = if template.is::<crate::Debuff>() { BOSS } else { unit };
        Ok(self.apply_effect(unit, template.with_source(source)))
    }

    /// The encounter's name.
    pub fn name(&self) -> &str {
        &self.encounter.name
    }

    /// From the origin to the wall.
    pub fn radius(&self) -> f32 {
        self.encounter.radius
    }

    /// Every status that can be applied.
    pub fn catalog(&self) -> &Catalog<Raid> {
        &self.catalog
    }

    /// The boss and then the party.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The party, living or dead.
    pub fn players(&self) -> std::ops::Range<UnitId> {
        BOSS + 1..self.units.len()
    }

    /// How the fight ended, once it has. Ticks after that let what is under way play out.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The latest lines of the combat log, oldest first.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.log.iter()
    }

    fn now(&self) -> u64 {
        self.effects.current_tick()
    }

    fn step(&mut self, step: impl FnOnce(&mut Raid)) {
        // Statuses move units before the step does.
        self.units.iter_mut().for_each(Unit::remember_place);
        self.tick_effects(step);
    }

    fn living_players(&self) -> impl Iterator<Item = UnitId> {
        self.players().filter(|&player| self.units[player].is_alive())
    }

    fn judge(&self) -> Option<Outcome> {
        if !self.units[BOSS].is_alive() {
            Some(Outcome::Won)
        } else if self.living_players().next().is_none() {
            Some(Outcome::Wiped)
        } else {
            (self.now() >= self.encounter.time_limit.ticks()).then_some(Outcome::OutOfTime)
        }
    }

    fn note(&mut self, text: String) {
        if self.log.len() >= LOG_LINES {
            self.log.pop_front();
        }
        self.log.push_back(Line { tick: self.now(), text: text.into() });
    }
}
