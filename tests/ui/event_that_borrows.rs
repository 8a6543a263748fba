mod game;
use game::*;

#[derive(EffectEvent)]
struct Spoken<'a>(&'a str);

fn main() {}
