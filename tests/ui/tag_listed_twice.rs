mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game, tags(dyn Slowing, dyn Slowing))]
impl Poison {}

impl Slowing for Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
