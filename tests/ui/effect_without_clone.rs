mod game;
use game::*;

struct Poison;

#[effect(passive, world = Game)]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
