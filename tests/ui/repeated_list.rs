mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game, tags(Debuff), tags(Frozen))]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
