mod game;
use game::*;

impl SavedWorld for Game {}

#[derive(Clone)]
struct Poison;

#[effect(passive, world = Game)]
impl Poison {}

fn main() {}
