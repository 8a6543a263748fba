mod game;
use game::*;

#[tag(implies(dyn Slowing))]
struct Burning;

fn main() {
    Game::default().effects.on(0).has::<Burning>();
}
