//! Doing what the encounter file says, when it says.

use effect_vfx::{Point, Shape};
use fastrand::Rng;

use super::{Raid, Role};
use crate::encounter::{Action, Place, Target};
use crate::{BOSS, Services, UnitId};

impl Raid {
    pub(super) fn run_timeline(&mut self) {
        let (encounter, now) = (self.encounter.clone(), self.now());
        // Ticks count from 1, so a step at 0 belongs to the first.
        for step in encounter.timeline.iter().filter(|step| step.at.ticks().max(1) == now) {
            self.note(format!("-- {} --", step.name));
            step.actions.iter().for_each(|action| self.act(action, &step.name));
        }
    }

    fn act(&mut self, action: &Action, name: &str) {
        match action {
            Action::Cast { place, facing, hit } => {
                for (at, aim) in self.spots(*place) {
                    self.place(BOSS, at, aim + facing, hit, name);
                    let off_centre = at != self.position(BOSS);
                    self.face(
                        BOSS,
                        if off_centre { self.position(BOSS).bearing_to(at) } else { aim + facing },
                    );
                }
            }
            Action::Inflict { status, on } => {
                self.choose(*on).into_iter().for_each(|unit| self.give(BOSS, unit, status));
            }
            Action::Use { status, by } => {
                self.choose(*by).into_iter().for_each(|unit| self.give(unit, unit, status));
            }
            Action::Pair { status, among } => {
                for pair in self.choose(*among).chunks_exact(2) {
                    self.give(pair[1], pair[0], status);
                }
            }
        }
    }

    /// The anchor and aim of each copy of a cast.
    fn spots(&mut self, place: Place) -> Vec<(Point, f32)> {
        let boss = self.position(BOSS);
        let mut positions = |target| {
            let chosen = self.choose(target);
            chosen.into_iter().map(|unit| self.position(unit)).collect::<Vec<_>>().into_iter()
        };
        match place {
            Place::Boss => vec![(boss, 0.0)],
            Place::At(at) => vec![(at, 0.0)],
            Place::AimedAt(target) => {
                positions(target).map(|at| (boss, boss.bearing_to(at))).collect()
            }
            Place::Under(target) => positions(target).map(|at| (at, 0.0)).collect(),
            Place::Scattered(count) => {
                let floor = Shape::Circle { radius: self.radius() * 0.8 }.at(Point::ORIGIN);
                floor.samples(self.roll()).take(count.into()).map(|at| (at, 0.0)).collect()
            }
        }
    }

    fn choose(&mut self, target: Target) -> Vec<UnitId> {
        let mut players: Vec<_> = self.living_players().collect();
        let mut keep = |role| players.retain(|&player| self.units[player].role == Some(role));
        match target {
            Target::Boss => return vec![BOSS],
            Target::Everyone => {}
            Target::Tanks => keep(Role::Tank),
            Target::Healers => keep(Role::Healer),
            Target::Strikers => keep(Role::Striker),
            Target::Random(count) => {
                // `shuffle` draws `usize`s, so its order would differ on a 32-bit platform.
                players.sort_by_cached_key(|_| self.roll());
                players.truncate(count.into());
            }
        }
        players
    }

    fn roll(&mut self) -> u64 {
        let mut rng = Rng::with_seed(self.random);
        let roll = rng.u64(..);
        self.random = rng.get_seed();
        roll
    }
}
