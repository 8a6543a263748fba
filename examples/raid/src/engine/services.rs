//! The engine's side of [`Services`].

use effect_core::prelude::*;
use effect_vfx::{Element, Point};

use super::Raid;
use crate::services::{DamageTaken, Invincible, Lethal};
use crate::{BOSS, Hit, Services, UnitId};

impl Services for Raid {
    fn position(&self, unit: UnitId) -> Point {
        self.units[unit].position
    }

    fn drawn_position(&self, unit: UnitId, alpha: f32) -> Point {
        self.units[unit].drawn_at(alpha).0
    }

    fn facing(&self, unit: UnitId) -> f32 {
        self.units[unit].facing
    }

    fn is_alive(&self, unit: UnitId) -> bool {
        self.units[unit].is_alive()
    }

    fn is_unhurt(&self, unit: UnitId) -> bool {
        self.units[unit].health == self.units[unit].max_health
    }

    fn is_moving(&self, unit: UnitId) -> bool {
        self.units[unit].moving
    }

    fn allies_near(&self, unit: UnitId, radius: f32) -> Vec<UnitId> {
        let side = if unit == BOSS { BOSS..BOSS + 1 } else { self.players() };
        let near = |ally| self.position(ally).distance(self.position(unit)) <= radius;
        side.filter(|&ally| self.is_alive(ally) && near(ally)).collect()
    }

    fn hurt(&mut self, unit: UnitId, amount: u32, element: Element, cause: &str) {
        let lost = self.wound(unit, amount, element);
        if lost > 0 {
            let fate = if self.is_alive(unit) { "" } else { " and dies" };
            self.note(format!("{} loses {lost} to {cause}{fate}", self.units[unit].name));
        }
    }

    fn heal(&mut self, unit: UnitId, amount: u32) {
        let unit = &mut self.units[unit];
        if unit.is_alive() {
            unit.health = unit.health.saturating_add(amount).min(unit.max_health);
        }
    }

    fn strike(&mut self, unit: UnitId, hit: &Hit, cause: &str) {
        self.place(unit, self.position(unit), self.facing(unit), hit, cause);
    }

    fn set_course(&mut self, unit: UnitId, velocity: Point) {
        self.units[unit].course = velocity;
    }

    fn carry(&mut self, unit: UnitId, seconds: f32) {
        if self.is_alive(unit) {
            self.shift(unit, self.units[unit].course * seconds);
        }
    }

    fn lift(&mut self, unit: UnitId, height: f32) {
        self.units[unit].height = height;
    }

    fn face(&mut self, unit: UnitId, facing: f32) {
        self.units[unit].facing = facing;
    }

    fn template(&mut self, status: &EffectRef) -> Option<Template<Raid>> {
        self.catalog.resolve(status).inspect_err(|error| self.note(error.to_string())).ok()
    }
}

impl Raid {
    /// The one path that damage takes. Returns the health that was lost.
    pub(super) fn wound(&mut self, unit: UnitId, amount: u32, element: Element) -> u32 {
        let (on, health) = (self.effects.on(unit), self.units[unit].health);
        if health == 0 || on.has::<Invincible>() {
            return 0;
        }
        let amount = on.modify(DamageTaken { amount: amount as f32, element }).amount.round();
        let mut left = health.saturating_sub(amount as u32);
        if left == 0 {
            let mut lethal = Lethal { survived: false };
            self.run_hooks(unit, &mut lethal);
            left = lethal.survived.into();
            self.units[unit].died_at = self.now();
        }
        self.units[unit].health = left;
        health - left
    }
}
