mod game;
use game::*;

const SECONDS: u32 = 2;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game, duration = SECONDS)]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
