mod game;
use game::*;

#[derive(Clone)]
struct Hex;

#[effect(passive, world = Game)]
impl Hex {}

#[derive(Clone)]
struct Ward;

#[effect(passive, world = Game, immune(Hex))]
impl Ward {}

fn main() {}
