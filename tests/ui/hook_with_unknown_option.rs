mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    #[hook(order = 5)]
    fn on_hit(&self, _cx: &mut Cx<Game>, _hit: &mut Hit) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
