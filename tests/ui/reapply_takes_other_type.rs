mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    fn reapply(&self, _cx: &mut Cx<Game>, _stacks: u32) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
