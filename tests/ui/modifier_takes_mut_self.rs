mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game)]
impl Poison {
    #[modifier]
    fn slow(&mut self, _speed: &mut Speed) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
