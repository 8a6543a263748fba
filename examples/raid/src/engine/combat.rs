//! Hits on the floor, the party's own attacks, and coming back from the dead.

use std::sync::Arc;

use effect_core::prelude::*;
use effect_vfx::{FloorArea, Point, Window};
use serde::{Deserialize, Serialize};

use super::Raid;
use crate::{BOSS, HZ, Hit, Services, UnitId};

/// A hit with a shape, from its warning until its last particle.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Strike {
    pub(super) area: FloorArea,
    pub(super) source: UnitId,
    pub(super) hit: Arc<Hit>,
    pub(super) name: Arc<str>,
}

impl Strike {
    /// Whether it has yet to land, or may land again.
    pub(super) fn threatens(&self, now: u64) -> bool {
        now <= self.area.window.hidden
    }

    fn is_due(&self, now: u64) -> bool {
        let Window { shown, impact, hidden } = self.area.window;
        // One with no warning has landed as it was placed.
        let first = now == impact && shown < impact;
        first || (impact < now && now < hidden && (now - impact).is_multiple_of(HZ.into()))
    }
}

impl Raid {
    /// The name of what the boss is winding up, and how far along it is from 0 to 1.
    pub fn casting(&self) -> Option<(&str, f32)> {
        let Strike { name, area, .. } = self.wind_up()?;
        let Window { shown, impact, .. } = area.window;
        Some((name, (self.now() - shown) as f32 / (impact - shown) as f32))
    }

    pub(super) fn wind_up(&self) -> Option<&Strike> {
        let coming =
            |strike: &&Strike| strike.source == BOSS && self.now() < strike.area.window.impact;
        self.strikes.iter().filter(coming).min_by_key(|strike| strike.area.window.impact)
    }

    /// Puts a hit on the floor at `at`. One with no shape falls on its source alone.
    pub(super) fn place(&mut self, source: UnitId, at: Point, facing: f32, hit: &Hit, name: &str) {
        let Some(shape) = hit.shape.clone() else {
            return self.land_on(&[source], source, hit, name);
        };
        let window =
            Window::telegraph(self.now(), hit.warning.ticks()).lingering(hit.lingers.ticks());
        let area =
            FloorArea::new(shape.at(at).facing(facing), window, hit.element).with_vfx(hit.vfx);
        let strike = Strike { area, source, hit: Arc::new(hit.clone()), name: name.into() };
        self.strikes.push(strike.clone());
        if window.impact == window.shown {
            self.land(&strike);
        }
    }

    pub(super) fn land_strikes(&mut self) {
        let now = self.now();
        let due: Vec<_> =
            self.strikes.iter().filter(|strike| strike.is_due(now)).cloned().collect();
        due.iter().for_each(|strike| self.land(strike));
        self.strikes.retain(|strike| now < strike.area.finished_at(HZ));
    }

    fn land(&mut self, Strike { area, source, hit, name }: &Strike) {
        let inside = |&player: &UnitId| {
            area.footprint.contains(self.position(player))
                && !(hit.spares_holder && player == *source)
        };
        let victims: Vec<_> = self.living_players().filter(inside).collect();
        self.land_on(&victims, *source, hit, name);
    }

    fn land_on(&mut self, victims: &[UnitId], source: UnitId, hit: &Hit, name: &str) {
        let shares = if hit.shared { victims.len() as u32 } else { 1 };
        for &victim in victims {
            self.hurt(victim, hit.damage.div_ceil(shares), hit.element, name);
            hit.apply.iter().for_each(|status| self.give(source, victim, status));
        }
    }

    /// Applies a status to a living unit.
    pub(super) fn give(&mut self, source: UnitId, unit: UnitId, status: &EffectRef) {
        if let Some(template) = self.template(status).filter(|_| self.is_alive(unit)) {
            self.apply_effect(unit, template.with_source(source));
        }
    }

    pub(super) fn attack_and_heal(&mut self) {
        // Each player has its own beat, so that the boss's health falls smoothly.
        let now = self.now();
        for player in self.players().filter(|&it| (now + 5 * it as u64).is_multiple_of(HZ.into())) {
            let unit = &self.units[player];
            if unit.is_alive() {
                let (damage, healing) = (unit.damage, unit.healing);
                self.wound(BOSS, damage, Default::default());
                let lack = |&ally: &UnitId| self.units[ally].max_health - self.units[ally].health;
                let neediest = self.living_players().max_by_key(lack).unwrap_or(player);
                self.heal(neediest, healing);
            }
        }
    }

    pub(super) fn revive(&mut self) {
        let (encounter, now) = (self.encounter.clone(), self.now());
        let Some(revival) = &encounter.revival else { return };
        for player in self.players() {
            let unit = &mut self.units[player];
            if !unit.is_alive() && now >= unit.died_at + revival.after.ticks() {
                unit.health = unit.max_health.div_ceil(2);
                self.note(format!("{} gets up", self.units[player].name));
                revival.apply.iter().for_each(|status| self.give(player, player, status));
            }
        }
    }
}
