mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game)]
impl Poison {}

fn main() {
    Game::default().effects.add_passive(0, Poison);
}
