//! What the monsters do.

use crate::effects::Swing;
use crate::input::direction;
use crate::{Action, Game, UnitId};
use effect_vfx::Point;

const SIGHT: f32 = 7.0;

/// Which way to walk, and what to press: chase the nearest player and swing, or else go home.
pub(crate) fn think(game: &Game, id: UnitId) -> (Point, Option<Action>) {
    // One check covers swinging, fleeing, stunned, dead, and any active effect added later.
    if game.effects.on(id).active().is_some() {
        return (Point::ORIGIN, None);
    }
    let (unit, here) = (&game.units[id], game.position(id));
    let foes = game.foes_within(id, SIGHT).map(|foe| game.position(foe));
    let prey = foes.min_by(|&a, &b| here.distance(a).total_cmp(&here.distance(b)));
    let goal = prey.unwrap_or(unit.role.home());
    if here.distance(goal) > Swing::REACH - 0.5 {
        (direction(here, goal), None)
    } else if prey.is_some() && unit.cooldown == 0 {
        (direction(here, goal), Some(Action::Swing))
    } else {
        (Point::ORIGIN, None)
    }
}
