//! A card game for the terminal. With no terminal, a bot plays it.

use cards::{Game, Player, play};
use clap::Parser;
use std::fs::File;
use std::io::{self, BufReader, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// A card game for the terminal. With no terminal and no script, a bot plays it.
#[derive(Parser)]
struct Arguments {
    /// Shuffles the deck; one seed always gives the same battle
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Go on with a battle that `save FILE` wrote
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    load: Option<PathBuf>,
    /// Read commands from this file, one to a line, or from standard input if it is `-`
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Watch the bot play
    #[arg(long, conflicts_with = "script")]
    bot: bool,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(arguments: Arguments) -> io::Result<()> {
    let game = &mut match &arguments.load {
        Some(path) => Game::load(path).map_err(naming(path))?,
        None => Game::new(arguments.seed),
    };
    let (input, out) = (&mut io::stdin().lock(), &mut io::stdout().lock());
    match arguments.script {
        Some(path) if path == Path::new("-") => play(game, Player::Script(input), out),
        Some(path) => File::open(&path)
            .and_then(|file| play(game, Player::Script(&mut BufReader::new(file)), out))
            .map_err(naming(&path)),
        None if arguments.bot => play(game, Player::Bot, out),
        None if input.is_terminal() => play(game, Player::Person(input), out),
        None => {
            writeln!(out, "There is no terminal, so a bot plays. `--script -` reads commands.")?;
            play(game, Player::Bot, out)
        }
    }
}

fn naming(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{path:?}: {error}"))
}
