mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, duration = 2, frezze)]
impl Poison {
    fn on_start(&self, _cx: &mut Cx<Game>) {}
    fn end(&self, _cx: &mut Cx<Game>) {}
}

fn main() {
    Game::default().add_passive(0, Poison.with_duration(1.0));
    Game::default().effects.on(0).has::<Poison>();
}
