//! Fights Cow against Dog, and prints the battle result as JSON.

use clap::Parser;
use duel::{Battle, cow, dog};
use std::error::Error;
use std::io::{self, Write};

/// Fights Cow against Dog, and prints the battle result as JSON.
#[derive(Parser)]
struct Arguments {
    /// Call it a draw after this many turns
    #[arg(long, default_value_t = 100)]
    turns: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let result = Battle::new(cow(), dog())?.run(arguments.turns);
    match writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&result)?) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
