mod game;
use game::*;

#[derive(Default)]
struct Menu(Effects<Menu>);

impl EffectWorld for Menu {
    type Entity = usize;
    type Canvas = ();
    fn effects(&self) -> &Effects<Self> {
        &self.0
    }
    fn effects_mut(&mut self) -> &mut Effects<Self> {
        &mut self.0
    }
}

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game)]
impl Poison {}

fn main() {
    Menu::default().add_passive(0, Poison);
}
