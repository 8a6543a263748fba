mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    fn draw(&mut self, _cx: &mut DrawCx<Game>) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
