mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    fn update(&self, cx: &mut Cx<Game>) {
        cx.
    }
}

fn main() {
    Game::default().add_passive(0, Poison);
}
