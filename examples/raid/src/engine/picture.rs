//! One frame of the fight, as a draw list.

use std::sync::LazyLock;

use effect_core::prelude::*;
use effect_vfx::{Color, DrawList, Marker, Mesh, Pattern, Point, Shape, Visual};

use super::{Raid, Role, Unit};
use crate::signs::Signs;
use crate::{BOSS, UnitId};

const STONE: Color = Color::rgb(40, 44, 55);
const STEEL: Color = Color::rgb(120, 126, 145);

/// One mesh for every frame, so that a renderer uploads it once.
static SWORD: LazyLock<Mesh> = LazyLock::new(Mesh::sword);

impl Unit {
    /// The colour of its token: its role's, or grey once it is dead.
    pub fn color(&self) -> Color {
        match self.role {
            _ if !self.is_alive() => Color::rgb(84, 86, 96),
            None => Color::rgb(235, 70, 80),
            Some(Role::Tank) => Color::rgb(88, 160, 255),
            Some(Role::Healer) => Color::rgb(110, 230, 130),
            Some(Role::Striker) => Color::rgb(255, 205, 110),
        }
    }
}

impl Raid {
    /// Starts `list` afresh with the whole scene, `alpha` of the way through the last tick.
    pub fn draw(&self, list: &mut DrawList, alpha: f32) {
        list.begin(self.now(), alpha);
        list.area(Shape::Circle { radius: self.radius() }.at(Point::ORIGIN), Pattern::Tiles, STONE);
        self.encounter.waymarks.iter().for_each(|it| list.waymark(it.mark, it.at));
        self.strikes.iter().for_each(|strike| list.floor_area(&strike.area));
        self.draw_effects(list, alpha);
        for (id, unit) in self.units.iter().enumerate() {
            draw_token(unit, list, alpha);
            if unit.is_alive() {
                self.draw_signs(id, list, alpha);
            }
        }
        self.draw_sword(list, alpha);
    }

    fn draw_signs(&self, unit: UnitId, list: &mut DrawList, alpha: f32) {
        let (at, height) = self.units[unit].drawn_at(alpha);
        let (mut radius, mut height) = (size(&self.units[unit]) + 0.6, height + 2.6);
        for status in self.effects.on(unit).for_display() {
            let Signs { marker, ring } = Signs::of(status.look());
            let fade = if status.is_suppressed() { 0.25 } else { 1.0 };
            if let Some(color) = ring {
                list.ring(at, radius, color.faded(fade));
                radius += 0.3;
            }
            if let Some(marker) = marker {
                let color = match marker {
                    Marker::Element(element) => element.color(),
                    _ => ring.unwrap_or(Color::WHITE),
                };
                list.marker(marker, at.raised(height), color.faded(fade));
                height += 1.9;
            }
        }
    }

    /// The boss draws its sword back as it winds up.
    fn draw_sword(&self, list: &mut DrawList, alpha: f32) {
        let boss = &self.units[BOSS];
        let facing = boss.facing + 70.0 * self.casting().map_or(0.0, |(_, progress)| progress);
        let hand = boss.drawn_at(alpha).0 + Point::polar(facing, size(boss));
        let sword = [SWORD.placed(hand.raised(1.2), facing)];
        match self.wind_up().filter(|strike| strike.area.vfx.glow.enabled) {
            Some(strike) => list.weapon_glow(&strike.area, &sword),
            None => list.glow(&sword, STEEL),
        }
    }
}

fn size(unit: &Unit) -> f32 {
    if unit.role.is_some() { 0.6 } else { 1.6 }
}

fn draw_token(unit: &Unit, list: &mut DrawList, alpha: f32) {
    let ((at, height), radius) = (unit.drawn_at(alpha), size(unit));
    list.area(Shape::Circle { radius: radius + 0.15 }.at(at), Pattern::Solid, Color::BLACK);
    if height > 0.5 {
        // Areas lie on the floor, so the disc above stays there as a shadow.
        let (marker, size) = (Marker::Star, 3.0 * radius);
        return list.push(Visual::Marker {
            marker,
            at: at.raised(height),
            size,
            color: unit.color(),
        });
    }
    list.area(Shape::Circle { radius }.at(at), Pattern::Solid, unit.color());
    if unit.is_alive() {
        let nose = Shape::Cone { radius, angle: 70.0 }.at(at).facing(unit.facing);
        list.area(nose, Pattern::Solid, Color::WHITE);
    }
}
