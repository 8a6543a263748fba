//! The boss and the players.

use effect_vfx::Point;
use serde::{Deserialize, Serialize};

use crate::encounter::Encounter;

/// A player's job, by which the timeline chooses targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Stands in front.
    Tank,
    /// Keeps the others alive.
    Healer,
    /// Deals the most damage.
    Striker,
}

/// The boss or a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// Its name in the encounter file.
    pub name: String,
    /// The boss has none.
    pub role: Option<Role>,
    /// It is dead at 0.
    pub health: u32,
    /// Its health at the start.
    pub max_health: u32,
    /// Where it stands.
    pub position: Point,
    /// How far it is off the ground.
    pub height: f32,
    /// Where it looks, in degrees clockwise from north.
    pub facing: f32,
    previous: (Point, f32),
    pub(super) course: Point,
    pub(super) moving: bool,
    pub(super) died_at: u64,
    /// The ticks from which it can use each ability again.
    pub(super) ready_at: [u64; 2],
    pub(super) damage: u32,
    pub(super) healing: u32,
    pub(super) home: Point,
    pub(super) careless: bool,
    /// Where its bot is going.
    pub(super) destination: Point,
}

impl Unit {
    /// Whether it has any health.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Its position and height, `alpha` of the way through the last tick.
    pub fn drawn_at(&self, alpha: f32) -> (Point, f32) {
        let (from, height) = self.previous;
        (from + (self.position - from) * alpha, height + (self.height - height) * alpha)
    }

    pub(super) fn remember_place(&mut self) {
        self.previous = (self.position, self.height);
    }

    pub(super) fn roster(encounter: &Encounter) -> Vec<Unit> {
        let new = |name: &str, health, home| Unit {
            name: name.to_owned(),
            health,
            max_health: health,
            position: home,
            previous: (home, 0.0),
            facing: home.bearing_to(Point::ORIGIN),
            home,
            destination: home,
            ..Unit::default()
        };
        let party = encounter.party.iter().map(|member| Unit {
            role: Some(member.role),
            damage: member.damage,
            healing: member.healing,
            careless: member.careless,
            ..new(&member.name, member.health, within(member.home, encounter.radius))
        });
        let boss = new(&encounter.boss.name, encounter.boss.health, Point::ORIGIN);
        [boss].into_iter().chain(party).collect()
    }
}

/// The nearest point to `point` that is at most `radius` from the origin.
pub(super) fn within(point: Point, radius: f32) -> Point {
    let distance = point.distance(Point::ORIGIN);
    if distance > radius { point * (radius / distance) } else { point }
}
