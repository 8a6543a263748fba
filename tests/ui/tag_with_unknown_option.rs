mod game;
use game::*;

#[tag(parent(Debuff))]
struct Burning;

fn main() {
    Game::default().effects.on(0).has::<Burning>();
}
