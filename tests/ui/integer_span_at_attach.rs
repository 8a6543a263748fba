mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game)]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison.with_duration(2));
}
