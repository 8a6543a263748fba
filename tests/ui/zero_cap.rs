mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game, stacking = Stacking::separate().max(0))]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
