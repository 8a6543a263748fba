mod game;
use game::*;

struct Harmful;

#[tag(implies(Harmful))]
struct Burning;

fn main() {
    Game::default().effects.on(0).has::<Burning>();
}
