mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    fn start(&self, _cx: &mut Cx<Game>) -> bool {
        true
    }

    fn update(&self, _cx: &mut Cx<Game>) -> bool {
        true
    }
}

fn main() {
    Game::default().add_passive(0, Poison);
}
