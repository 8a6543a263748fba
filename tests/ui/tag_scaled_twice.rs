mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game, scale_others(Debuff, 0.5), scale_others(Debuff, 2.0))]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
