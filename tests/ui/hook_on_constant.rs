mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game)]
impl Poison {
    #[hook]
    const DAMAGE: u32 = 3;
}

fn main() {
    Game::default().add_passive(0, Poison);
}
