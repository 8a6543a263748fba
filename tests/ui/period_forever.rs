mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game, period = forever())]
impl Poison {
    fn periodic(&self, _cx: &mut Cx<Game>) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
