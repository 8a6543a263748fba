mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    async fn update(&self, _cx: &mut Cx<'_, Game>) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
