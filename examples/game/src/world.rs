//! The world, and one tick of it.

use crate::effects::{HitStop, Stun};
use crate::{Cue, Input, Role, Unit, UnitId, ai, floor};
use effect_core::prelude::*;
use effect_core::{Cues, SavedWorld};
use effect_vfx::{DrawList, Point};
use serde::{Deserialize, Serialize};

/// Ticks in a second.
pub const HZ: u32 = 32;

/// The whole state of the game. A clone is a complete snapshot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    /// Every live effect.
    pub effects: Effects<Game>,
    /// The players, then the monsters.
    pub units: Vec<Unit>,
    #[serde(skip)]
    pub(crate) cues: Cues<Cue>,
}

impl EffectWorld for Game {
    type Entity = UnitId;
    type Canvas = DrawList;

    fn effects(&self) -> &Effects<Self> {
        &self.effects
    }

    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.effects
    }
}

// This makes the table serialisable, and an effect without serde's derives a compile error.
impl SavedWorld for Game {}

impl Game {
    /// A new game.
    ///
    /// # Panics
    /// Unless there are one or two players.
    pub fn new(players: usize) -> Self {
        assert!(matches!(players, 1 | 2), "the game is for one or two players, not {players}");
        let roles = [&[Role::Hero, Role::Ally][..players], &[Role::Brute, Role::Imp]].concat();
        let units = roles.into_iter().map(Unit::new).collect();
        let mut game = Game { effects: Effects::new(HZ), units, cues: Cues::default() };
        (0..game.units.len()).for_each(|id| game.grant_traits(id));
        game
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.effects.current_tick()
    }

    /// A hash of the whole state, which is the same on every platform and after a save and load.
    pub fn checksum(&self) -> u64 {
        let units = postcard::to_allocvec(&self.units).expect("units are plain data");
        xxhash_rust::xxh3::xxh3_64_with_seed(&units, self.effects.checksum())
    }

    /// Runs one tick, with an input for each player. A player who has none stands still.
    pub fn step(&mut self, inputs: &[Input]) {
        // Buttons come before the tick, so that what they start is updated in this one.
        let mut walks = Vec::with_capacity(self.units.len());
        for id in 0..self.units.len() {
            let (walk, action) = if self.units[id].role.is_player() {
                let input = inputs.get(id).copied().unwrap_or_default();
                (input.direction(), input.action)
            } else {
                ai::think(self, id)
            };
            if let Some(action) = action {
                self.act(id, action, walk);
            }
            walks.push(walk);
        }

        self.tick_effects(|game| {
            for (id, (unit, walk)) in game.units.iter_mut().zip(walks).enumerate() {
                let on = game.effects.on(id);
                unit.agent.step(walk, unit.role.base_speed(), on, game.effects.dt());
                unit.cooldown = unit.cooldown.saturating_sub(1);
                if !on.has::<HitStop>() {
                    unit.animator.step();
                }
            }
            floor::spring_traps(game);
        });
    }

    /// Fills `canvas` with the traps and what the effects draw, `alpha` of the way to the next
    /// tick. The units themselves are the front end's to draw, at [`drawn_at`](Self::drawn_at).
    pub fn draw(&self, canvas: &mut DrawList, alpha: f32) {
        canvas.begin(self.tick(), alpha);
        floor::draw(canvas);
        self.draw_effects(canvas, alpha);
    }

    /// Where a unit is.
    pub fn position(&self, id: UnitId) -> Point {
        self.units[id].agent.position
    }

    /// Where to draw a unit between two ticks.
    pub fn drawn_at(&self, id: UnitId, alpha: f32) -> Point {
        self.units[id].agent.drawn_at(alpha)
    }

    /// Adds the passives that a unit has for as long as it lives.
    pub(crate) fn grant_traits(&mut self, id: UnitId) {
        self.add_passive(id, Diminishing::of::<Stun>().steps(&[100, 50, 25]).reset_after(4.0));
        if self.units[id].role == Role::Brute {
            self.add_passive(id, Tenacity::against::<Stun>(50));
        }
    }
}
