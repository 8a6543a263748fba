mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game, duration = 0.0, period = ticks(0), decay = turns(0).at_start())]
impl Poison {
    fn periodic(&self, _cx: &mut Cx<Game>) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
