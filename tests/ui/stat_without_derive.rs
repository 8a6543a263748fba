mod game;
use game::*;

struct Armour;

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game)]
impl Poison {
    #[modifier]
    fn slow(&self, _armour: &mut Armour) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
