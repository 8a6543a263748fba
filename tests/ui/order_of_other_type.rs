mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game, order = 1.5)]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
