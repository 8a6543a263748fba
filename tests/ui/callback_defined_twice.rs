mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    fn update(&self, _cx: &mut Cx<Game>) {}
    fn update(&self, _cx: &mut Cx<Game>) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
