mod game;
use game::*;

struct Level(Game);

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Level)]
impl Poison {}

fn main() {}
