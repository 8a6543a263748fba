mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    fn update(&mut self, _cx: &mut Cx<Game>) {}

    #[hook]
    fn on_hit(&mut self, _cx: &Cx<Game>, _hit: &Hit) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
