//! The script, played once, with the game as it was after every tick.

use effect_core::Select;
use effect_core::prelude::*;
use game::{Game, Input, Unit, UnitId, script};
use std::ops::RangeInclusive;

pub(crate) const HERO: UnitId = 0;
pub(crate) const BRUTE: UnitId = 1;
pub(crate) const IMP: UnitId = 2;

pub(crate) struct Story {
    /// Indexed by tick.
    pub(crate) after: Vec<Game>,
    /// Each entry with the tick whose `step` wrote it.
    log: Vec<(usize, LogEntry<UnitId>)>,
}

/// One instance, from the step that attached it to the step that ended it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Life {
    pub(crate) first: usize,
    pub(crate) last: usize,
    pub(crate) end: End,
}

impl Life {
    pub(crate) fn ticks(self) -> RangeInclusive<usize> {
        self.first..=self.last
    }

    pub(crate) fn length(self) -> usize {
        self.ticks().count()
    }
}

impl Story {
    pub(crate) fn play() -> Self {
        let mut game = Game::new(1);
        game.effects.record_events(true);
        let mut story = Story { after: vec![game.clone()], log: Vec::new() };
        while let Some(input) = script::input(game.tick()) {
            game.step(&[input]);
            story.log.extend(game.effects.drain_events().map(|entry| (story.after.len(), entry)));
            story.after.push(game.clone());
        }
        story
    }

    pub(crate) fn input(&self, tick: usize) -> Input {
        script::input(tick as u64 - 1).unwrap()
    }

    pub(crate) fn unit(&self, id: UnitId, tick: usize) -> &Unit {
        &self.after[tick].units[id]
    }

    /// How far the unit moved in that tick.
    pub(crate) fn moved(&self, id: UnitId, tick: usize) -> f32 {
        self.after[tick].position(id).distance(self.after[tick - 1].position(id))
    }

    /// The ticks in which `what` happened to an `X` of the unit.
    pub(crate) fn when<X: Select>(
        &self,
        id: UnitId,
        what: impl Fn(Happened) -> bool,
    ) -> Vec<usize> {
        let entries = self.log.iter().filter(|(_, it)| it.entity == id && it.is::<X>());
        entries.filter(|(_, it)| what(it.what)).map(|&(tick, _)| tick).collect()
    }

    /// Every `X` that the unit had and lost, in order.
    pub(crate) fn lives<X: Select>(&self, id: UnitId) -> Vec<Life> {
        let entries = self.log.iter().filter(|(_, it)| it.entity == id && it.is::<X>());
        let lives = entries.clone().filter_map(|(last, entry)| {
            let Happened::Ended(end) = entry.what else { return None };
            let first = entries.clone().find(|(_, other)| other.id == entry.id)?.0;
            Some(Life { first, last: *last, end })
        });
        lives.collect()
    }
}
