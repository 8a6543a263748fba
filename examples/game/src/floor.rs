//! The walls, and the two traps.

use crate::Game;
use crate::effects::{Electrocution, Slow};
use effect_core::prelude::*;
use effect_vfx::{DrawList, Element, Footprint, Point, Shape};

/// The south-east corner of the floor, whose middle is the origin.
pub const CORNER: Point = Point::new(16.0, 5.0);

fn mud() -> Footprint {
    Shape::Circle { radius: 1.25 }.at(Point::new(-6.0, 0.0))
}

fn live_wire() -> Footprint {
    Shape::Circle { radius: 1.25 }.at(Point::new(1.5, 0.0))
}

/// The nearest point within the walls.
pub(crate) fn inside(point: Point) -> Point {
    Point::new(point.x.clamp(-CORNER.x, CORNER.x), point.z.clamp(-CORNER.z, CORNER.z))
}

/// Mud slows whoever is in it, and the wire shocks whoever steps onto it.
pub(crate) fn spring_traps(game: &mut Game) {
    let (mud, wire) = (mud(), live_wire());
    for id in 0..game.units.len() {
        let (now, before) = (game.position(id), game.units[id].agent.previous);
        if mud.contains(now) {
            game.add_passive(id, Slow);
        }
        if wire.contains(now) && !wire.contains(before) {
            game.set_active(id, Electrocution);
        }
    }
}

pub(crate) fn draw(canvas: &mut DrawList) {
    canvas.element_area(mud(), Element::Earth);
    canvas.element_area(live_wire(), Element::Lightning);
}
