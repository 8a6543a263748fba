mod game;
use game::*;

#[tag]
trait Resisting<T>: Slowing {}

fn main() {}
