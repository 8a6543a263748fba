mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    fn update(&self, _cx: &mut Cx<Game>) {
        self.damage();
    }

    fn damage(&self) -> u32 {
        3
    }
}

fn main() {
    Game::default().add_passive(0, Poison);
}
