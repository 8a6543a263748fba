mod game;
use game::*;

#[tag]
enum Burning {
    Mild,
    Severe,
}

fn main() {
    Game::default().effects.on(0).has::<Burning>();
}
