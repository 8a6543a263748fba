mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    #[hook]
    fn reflect(&mut self, _cx: &mut Cx<Game>, _hit: &Hit) {}

    #[hook]
    fn absorb(&mut self, _cx: &Cx<Game>, _hit: &Hit) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
