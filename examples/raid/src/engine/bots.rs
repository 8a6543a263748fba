//! Players that read the floor and the advice of their statuses.

use effect_vfx::{Footprint, Point};

use super::combat::Strike;
use super::unit::within;
use super::{Input, Raid, Role};
use crate::services::{Advice, Knockback};
use crate::{BOSS, HZ, Services, UnitId};

/// Ticks between a bot's decisions, which is also how slow it is to react.
const THINK: u64 = 8;

/// The room that a bot leaves between itself and an edge.
const MARGIN: f32 = 0.8;

impl Raid {
    pub(super) fn bot_input(&mut self, bot: UnitId) -> Input {
        if (self.now() + bot as u64).is_multiple_of(THINK) {
            self.units[bot].destination = self.safe_spot(bot, self.goal(bot));
        }
        let unit = &self.units[bot];
        let advice = if unit.careless { Advice::default() } else { self.advice(bot) };
        let distance = unit.position.distance(unit.destination);
        let walks = distance > 0.2 && !advice.hold_still;
        let face = advice.face.or((!walks).then_some((BOSS, 0.0)));
        Input {
            movement: if walks { (unit.destination - unit.position) * 4.0 } else { Point::ORIGIN },
            face: face.map(|(other, off)| unit.position.bearing_to(self.position(other)) + off),
            sprint: distance > 8.0,
            brace: unit.role != Some(Role::Striker) && self.is_about_to_be_pushed(),
        }
    }

    fn advice(&self, player: UnitId) -> Advice {
        self.effects.on(player).modify(Advice::default())
    }

    fn threats(&self) -> impl Iterator<Item = &Strike> {
        self.strikes.iter().filter(|strike| strike.threatens(self.now()))
    }

    fn is_about_to_be_pushed(&self) -> bool {
        let soon = self.threats().filter(|it| it.area.window.impact < self.now() + u64::from(HZ));
        let mut statuses = soon.flat_map(|strike| &strike.hit.apply);
        statuses.any(|status| self.catalog.get(status.id()).is_some_and(|it| it.is::<Knockback>()))
    }

    /// Where the bot would stand if the floor were clear.
    fn goal(&self, bot: UnitId) -> Point {
        let unit = &self.units[bot];
        let outwards = Point::ORIGIN.bearing_to(unit.home);
        let beside = |spot: Point| spot + Point::polar(outwards, 1.6);
        let advice = self.advice(bot);
        let tied_by = || self.living_players().find(|&it| self.advice(it).away_from == Some(bot));
        let rally = || self.living_players().find(|&it| self.advice(it).gather);

        if let Some(other) = advice.away_from.or_else(tied_by) {
            Point::polar(self.units[other].home.bearing_to(unit.home), self.radius() * 0.8)
        } else if advice.spread_out {
            Point::polar(outwards, self.radius() * 0.72)
        } else if let Some(tower) = self.threats().find(|strike| strike.hit.shared) {
            beside(tower.area.footprint.at)
        } else if let Some(holder) = rally().filter(|&holder| holder != bot) {
            beside(self.position(holder))
        } else {
            unit.home
        }
    }

    /// The spot under the fewest hits, and among those the nearest to the goal and to the bot.
    fn safe_spot(&self, bot: UnitId, goal: Point) -> Point {
        let foresight = if self.units[bot].careless { THINK } else { u64::MAX };
        let seen = |it: &&Strike| it.area.window.impact.saturating_sub(self.now()) <= foresight;
        let avoided = self.threats().filter(seen).filter(|it| !it.hit.shared);
        let hazards: Vec<&Footprint> = avoided.map(|it| &it.area.footprint).collect();
        let danger = |spot: Point| {
            let around = [(0.0, 0.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];
            let around = around.map(|(x, z)| spot + Point::new(x, z) * MARGIN);
            hazards.iter().filter(|hazard| around.iter().any(|&it| hazard.contains(it))).count()
        };
        if danger(goal) == 0 {
            return goal;
        }
        let rings = (0..10u8).flat_map(|ring| {
            (0..16u8).map(move |way| Point::polar(f32::from(way) * 22.5, f32::from(ring) * 1.5))
        });
        let costed = rings.map(|offset| {
            let spot = within(goal + offset, self.radius() - 2.0 * MARGIN);
            let detour = spot.distance(goal) + 0.8 * spot.distance(self.position(bot));
            (100.0 * danger(spot) as f32 + detour, spot)
        });
        costed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(goal, |(_, spot)| spot)
    }
}
