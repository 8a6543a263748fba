mod game;
use game::*;

fn main() {
    let hex = Catalog::<Game>::from_yaml("").unwrap().template("hex").unwrap();
    Game::default().add_passive(0, &hex);
}
