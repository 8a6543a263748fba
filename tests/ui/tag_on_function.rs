mod game;
use game::*;

#[tag]
fn burning(_game: &Game) {}

fn main() {}
