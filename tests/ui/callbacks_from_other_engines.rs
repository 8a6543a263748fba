mod game;
use game::*;

#[derive(Clone)]
struct Poison;

#[effect(passive)]
impl Poison {
    fn on_start(&self, _cx: &mut Cx<Game>) {}
    fn effect_update(&self, _cx: &mut Cx<Game>) {}
    fn lateUpdate(&self, _cx: &mut Cx<Game>) {}
    fn tick(&self, _cx: &mut Cx<Game>) {}
    fn udpate(&self, _cx: &mut Cx<Game>) {}
    fn on_expire(&self, _cx: &mut Cx<Game>) {}
    fn render(&self, _cx: &mut Cx<Game>) {}
}

fn main() {
    Game::default().add_passive(0, Poison);
}
