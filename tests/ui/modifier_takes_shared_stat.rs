mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game)]
impl Poison {
    #[modifier]
    fn slow(&self, _speed: &Speed) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
