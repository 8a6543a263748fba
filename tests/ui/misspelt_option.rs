mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game, duraton = secs(2.0))]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
