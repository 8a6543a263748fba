mod game;
use game::*;

struct Burning;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game, tags(Burning))]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
