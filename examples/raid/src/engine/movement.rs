//! Walking and abilities, for the real fight and for a client's prediction of it.

use effect_core::On;
use effect_vfx::Point;

use super::unit::within;
use super::{Raid, Unit};
use crate::UnitId;
use crate::services::Speed;

/// Units a second, before statuses.
const WALK: f32 = 6.0;

/// How far inside the wall units stop, so that rounding never puts one outside a hit that covers
/// the floor.
const SKIRTING: f32 = 0.5;

/// What a player does for one tick. The default is to stand still.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// Where to walk. A length of 1 or more is full speed.
    pub movement: Point,
    /// Where to look, in degrees clockwise from north. With none, the way it walks.
    pub face: Option<f32>,
    /// Uses the encounter's `sprint`, if it is ready.
    pub sprint: bool,
    /// Uses the encounter's `brace`, if it is ready.
    pub brace: bool,
}

impl Raid {
    /// Units a second at which the unit walks now.
    pub fn speed(&self, unit: UnitId) -> f32 {
        self.effects.on(unit).modify(Speed(WALK)).0
    }

    pub(super) fn steer(&mut self, player: UnitId, input: Input) {
        self.units[player].moving = false;
        if !self.units[player].is_alive() {
            return;
        }
        self.use_abilities(player, input);
        let on = self.effects.on(player);
        if on.movement_inputs_disabled() || on.is_frozen() {
            return;
        }
        let stride = within(input.movement, 1.0) * (self.speed(player) * self.effects.dt());
        let unit = &mut self.units[player];
        // False for NaN too, so a broken stick moves nobody.
        unit.moving = stride.distance(Point::ORIGIN) > 0.0;
        let walked = unit.moving.then(|| Point::ORIGIN.bearing_to(stride));
        unit.facing = input.face.filter(|face| face.is_finite()).or(walked).unwrap_or(unit.facing);
        if unit.moving {
            self.shift(player, stride);
        }
    }

    pub(super) fn shift(&mut self, unit: UnitId, by: Point) {
        let unit = &mut self.units[unit];
        unit.position = within(unit.position + by, self.encounter.radius - SKIRTING);
    }

    fn use_abilities(&mut self, player: UnitId, input: Input) {
        let encounter = self.encounter.clone();
        let buttons = [(input.sprint, &encounter.sprint), (input.brace, &encounter.brace)];
        for (slot, (pressed, ability)) in buttons.into_iter().enumerate() {
            let ready = self.now() >= self.units[player].ready_at[slot];
            if let Some(ability) = ability.as_ref().filter(|_| pressed && ready) {
                self.units[player].ready_at[slot] = self.now() + ability.cooldown.ticks();
                self.give(player, player, &ability.status);
            }
        }
    }
}

/// A client's guess at where its own player will be, made without waiting for the server.
///
/// It has its own statuses and its own clock, and moves by the same code and templates as the fight.
#[derive(Clone)]
pub struct Prediction {
    copy: Raid,
    player: UnitId,
}

impl Prediction {
    /// Starts from the fight as it is now, if `player` is one of its players.
    pub fn new(raid: &Raid, player: UnitId) -> Option<Prediction> {
        raid.players().contains(&player).then(|| Prediction { copy: raid.clone(), player })
    }

    /// Runs one tick in which only this player acts.
    pub fn tick(&mut self, input: Input) {
        self.copy.step(|copy| copy.steer(self.player, input));
    }

    /// The predicted player.
    pub fn unit(&self) -> &Unit {
        &self.copy.units[self.player]
    }

    /// Its predicted statuses.
    pub fn statuses(&self) -> On<'_, Raid> {
        self.copy.effects.on(self.player)
    }
}
