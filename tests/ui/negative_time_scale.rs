mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game, time_scale = -1.0, scale_others(Debuff, -0.5))]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison);
}
