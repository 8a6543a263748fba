mod game;
use game::*;

struct Heal;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    #[hook]
    fn on_heal(&self, _cx: &mut Cx<Game>, _heal: &mut Heal) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
