mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game)]
impl Poison {}

fn main() {
    Game::default().set_active(0, Poison.with_duration(1.0));
}
