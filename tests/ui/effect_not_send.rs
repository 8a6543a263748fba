mod game;
use game::*;

#[derive(Clone)]
struct Poison(std::rc::Rc<u32>);

#[effect(passive, world = Game)]
impl Poison {}

fn main() {
    Game::default().add_passive(0, Poison(3.into()));
}
