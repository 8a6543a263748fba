mod game;
use game::*;

#[derive(Clone)]
struct Poison;

trait Harmful {}

#[effect(passive, world = Game)]
impl Harmful for Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
