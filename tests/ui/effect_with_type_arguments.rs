mod game;
use game::*;

#[derive(Clone)]
struct Aura<T>(T);

#[effect(passive, world = Game)]
impl Aura<u8> {}

fn main() {
    Game::default().add_passive(0, Aura(1));
}
