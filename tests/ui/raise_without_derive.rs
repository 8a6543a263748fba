mod game;
use game::*;

struct Heal;

fn main() {
    Game::default().run_hooks(0, &mut Heal);
}
