mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    fn reapply(&mut self, _cx: &mut Cx<Game>, _incoming: &Self) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
