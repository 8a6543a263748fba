mod game;
use game::*;

macro_rules! callbacks {
    () => {
        fn update(&self, _cx: &mut Cx<Game>) {}
    };
}

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game)]
impl Poison {
    callbacks!();
}

fn main() {
    Game::default().add_passive(0, Poison);
}
