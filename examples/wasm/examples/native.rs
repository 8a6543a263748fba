//! Records a game for two into the file that is named, and prints the native report on it.

use game::{Game, Recording, script};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the file to record to")?;
    let mut game = Game::new(2);
    let mut recording = Recording::of(&game);
    // It stops in the middle of the fight, so that the save has live effects in it.
    for tick in 0..3 * script::length() + 360 {
        recording.record(&mut game, &script::duet(tick));
    }
    let json = serde_json::to_vec(&recording)?;
    std::fs::write(path, &json)?;
    println!("{}", wasm_check::report(&json)?);
    Ok(())
}
