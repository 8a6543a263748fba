mod game;
use game::*;

struct Burning;

fn main() {
    Game::default().effects.on(0).has::<Burning>();
}
