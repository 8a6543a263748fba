mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game, crate = engine)]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
