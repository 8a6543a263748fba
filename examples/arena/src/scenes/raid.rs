//! The boss fight.

use super::{Figure, Scene};
use crate::keyboard::Controls;
use effect_core::prelude::*;
use effect_vfx::{DrawList, Footprint, Point, Shape};
use eframe::egui::Key;
use raid::{Input, Outcome, Raid, Unit};
use std::ops::Range;
use std::path::Path;

impl Scene for Raid {
    type World = Raid;

    const BUTTONS: &[(Key, &str)] = &[(Key::Space, "sprint"), (Key::B, "brace")];

    fn load(path: &Path) -> Result<Self, String> {
        Raid::load(path).map_err(|error| error.to_string())
    }

    fn reload(&mut self, _: &Path) -> Result<(), String> {
        Raid::reload(self).map_err(|error| error.to_string())
    }

    fn world(&self) -> &Raid {
        self
    }

    fn effects_mut(&mut self) -> &mut Effects<Raid> {
        EffectWorld::effects_mut(self)
    }

    fn catalog(&self) -> &Catalog<Raid> {
        Raid::catalog(self)
    }

    fn name(raid: &Raid, unit: usize) -> Option<String> {
        raid.units().get(unit).map(|unit| unit.name.clone())
    }

    fn players(&self) -> Range<usize> {
        Raid::players(self)
    }

    fn step(&mut self, player: Option<(usize, Controls)>) {
        let input = |Controls { x, z, pressed }| Input {
            movement: Point::new(f32::from(x), f32::from(z)),
            sprint: pressed == Some(Key::Space),
            brace: pressed == Some(Key::B),
            face: None,
        };
        self.tick(player.map(|(unit, controls)| (unit, input(controls))).as_slice());
    }

    fn apply(&mut self, unit: usize, template: &str) -> Result<Attached, String> {
        Raid::apply(self, unit, &EffectRef::new(template)).map_err(|error| error.to_string())
    }

    fn floor(&self) -> Footprint {
        Shape::Circle { radius: self.radius() }.at(Point::ORIGIN)
    }

    fn draw(&self, list: &mut DrawList, alpha: f32) {
        Raid::draw(self, list, alpha);
    }

    fn figures(&self, alpha: f32) -> Vec<Figure> {
        let figure = |unit: &Unit| {
            let ((at, height), monster) = (unit.drawn_at(alpha), unit.role.is_none());
            let Unit { facing, health, max_health, .. } = *unit;
            let (name, size, color) =
                (unit.name.clone(), if monster { 1.65 } else { 1.0 }, unit.color());
            Figure { name, at, height, facing, size, color, monster, health, max_health }
        };
        self.units().iter().map(figure).collect()
    }

    fn banner(&self) -> Option<(&str, Option<f32>)> {
        match self.outcome() {
            Some(Outcome::Won) => Some(("Victory", None)),
            Some(Outcome::Wiped) => Some(("The party has fallen", None)),
            Some(Outcome::OutOfTime) => Some(("Out of time", None)),
            None => self.casting().map(|(name, progress)| (name, Some(progress))),
        }
    }
}
