mod game;
use game::*;

#[effect(passive, world = Game)]
fn poison() {}

fn main() {
    poison();
}
