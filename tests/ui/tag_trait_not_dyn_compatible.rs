mod game;
use game::*;

#[tag]
trait Scaled: Slowing {
    fn scale() -> f32;
}

fn main() {}
