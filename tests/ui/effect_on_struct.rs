mod game;
use game::*;

#[effect(passive, world = Game)]
#[derive(Clone)]
struct Poison;

fn main() {
    Game::default().add_passive(0, Poison);
}
