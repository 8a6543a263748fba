mod game;
use game::*;

#[derive(Clone)]
struct Blessing;

#[effect(passive, world = Game, linger = 0.0)]
impl Blessing {}

fn main() {}
