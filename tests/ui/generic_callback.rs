mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    fn update<W: EffectWorld>(&self, _cx: &mut Cx<W>) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
