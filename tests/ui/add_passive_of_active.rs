mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(active, world = Game)]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
