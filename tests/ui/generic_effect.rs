mod game;
use game::*;

#[derive(Clone)]
struct Aura<T>(T);

#[effect(passive, world = Game)]
impl<T> Aura<T> {}

fn main() {
    Game::default().add_passive(0, Aura(1));
}
