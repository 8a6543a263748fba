mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    fn start(&self, _cx: &mut Cx<Game>, _entity: usize) {}
    fn update(&self, _cx: &mut Cx<Game>, _dt: f32) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
