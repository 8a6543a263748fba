mod game;
use game::*;

#[tag]
struct Burning(u32);

fn main() {
    Game::default().effects.on(0).has::<Burning>();
}
