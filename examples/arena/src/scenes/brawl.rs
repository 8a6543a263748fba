//! The 32 Hz game. It has no catalog of its own, so the arena brings one.

use super::{Figure, Scene};
use crate::keyboard::Controls;
use effect_core::prelude::*;
use effect_vfx::{Color, DrawList, Footprint, Pattern, Point, Shape};
use eframe::egui::Key;
use game::{Action, CORNER, Game, HZ, Input, Pose, Role, Unit, script};
use std::ops::Range;
use std::path::Path;

const HERO: usize = 0;

#[derive(Clone)]
pub(crate) struct Brawl {
    game: Game,
    catalog: Catalog<Game>,
    /// The script's moves and captions make sense only until someone interferes.
    scripted: bool,
}

fn read(path: &Path) -> Result<Catalog<Game>, String> {
    Catalog::builder().hz(HZ).file(path).build().map_err(|error| error.to_string())
}

fn action(key: Key) -> Option<Action> {
    use Action::{Beam, Dash, Eat, Roar, Swing, Teleport, Zap};
    let place = Brawl::BUTTONS.iter().position(|&(button, _)| button == key)?;
    [Dash, Swing, Teleport, Zap, Roar, Beam, Eat].get(place).copied()
}

impl Scene for Brawl {
    type World = Game;

    const BUTTONS: &[(Key, &str)] = &[
        (Key::Space, "dash"),
        (Key::F, "swing"),
        (Key::T, "teleport"),
        (Key::Z, "zap"),
        (Key::R, "roar"),
        (Key::B, "beam"),
        (Key::E, "eat"),
    ];

    fn load(path: &Path) -> Result<Self, String> {
        Ok(Brawl { game: Game::new(1), catalog: read(path)?, scripted: true })
    }

    fn reload(&mut self, path: &Path) -> Result<(), String> {
        read(path).map(|catalog| self.catalog = catalog)
    }

    fn world(&self) -> &Game {
        &self.game
    }

    fn effects_mut(&mut self) -> &mut Effects<Game> {
        &mut self.game.effects
    }

    fn catalog(&self) -> &Catalog<Game> {
        &self.catalog
    }

    fn name(game: &Game, unit: usize) -> Option<String> {
        game.units.get(unit).map(|unit| format!("{:?}", unit.role))
    }

    fn players(&self) -> Range<usize> {
        HERO..HERO + 1
    }

    fn step(&mut self, player: Option<(usize, Controls)>) {
        self.scripted &= player.is_none();
        let input = match player {
            Some((_, Controls { x, z, pressed })) => {
                Some(Input { x, z, action: pressed.and_then(action) })
            }
            None => script::input(self.game.tick()).filter(|_| self.scripted),
        };
        self.game.step(input.as_slice());
    }

    fn apply(&mut self, unit: usize, template: &str) -> Result<Attached, String> {
        let template = self.catalog.template(template).map_err(|error| error.to_string())?;
        // Fear needs someone to run from.
        let foe = if unit == HERO { HERO + 1 } else { HERO };
        let source = if template.is::<game::effects::Affliction>() { foe } else { unit };
        self.scripted = false;
        Ok(self.game.apply_effect(unit, template.with_source(source)))
    }

    fn floor(&self) -> Footprint {
        Shape::Rect { width: 2.0 * CORNER.x + 2.0, length: 2.0 * CORNER.z + 2.0 }.at(Point::ORIGIN)
    }

    fn draw(&self, list: &mut DrawList, alpha: f32) {
        let mut own = DrawList::new(HZ);
        self.game.draw(&mut own, alpha);
        list.begin(self.game.tick(), alpha);
        list.area(self.floor(), Pattern::Tiles, Color::rgb(40, 44, 55));
        own.visuals().iter().for_each(|visual| list.push(visual.clone()));
    }

    fn figures(&self, alpha: f32) -> Vec<Figure> {
        let figure = |unit: &Unit| {
            let (role, pose) = (unit.role, unit.animator.pose());
            let faint = unit.animator.ghost_form || pose == Pose::TeleportAway;
            let size = match role {
                Role::Brute => 1.15,
                Role::Imp => 0.65,
                Role::Hero | Role::Ally => 0.85,
            };
            Figure {
                name: format!("{role:?}"),
                at: unit.agent.drawn_at(alpha),
                height: 0.0,
                facing: Point::ORIGIN.bearing_to(unit.agent.facing),
                size: if pose == Pose::GrowBig { size * 1.25 } else { size },
                color: match pose {
                    Pose::Flinch => Color::WHITE,
                    _ => role.color().faded(if faint { 0.55 } else { 1.0 }),
                },
                monster: !role.is_player(),
                health: unit.health,
                max_health: role.full_health(),
            }
        };
        self.game.units.iter().map(figure).collect()
    }

    fn banner(&self) -> Option<(&str, Option<f32>)> {
        script::caption(self.game.tick()).filter(|_| self.scripted).map(|caption| (caption, None))
    }
}
