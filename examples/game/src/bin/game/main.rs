//! Plays the game in a terminal, or as plain lines where there is none.

#![forbid(unsafe_code)]

mod files;
mod keyboard;
mod map;
mod pace;
mod plain;
mod screen;
mod session;
mod speaker;
mod terminal;
mod text;

use clap::Parser;
use session::Session;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// A small brawl at 32 Hz that shows dashes, stuns, slows and other effects at work.
///
/// Left alone it plays a script and exits. Press a key to take over. With no terminal it prints
/// what happens as plain lines.
#[derive(Parser)]
#[command(name = "game", after_help = keyboard::HELP.join("\n"))]
struct Options {
    /// Do not sleep between ticks
    #[arg(long)]
    fast: bool,
    /// Print plain lines even in a terminal
    #[arg(long)]
    plain: bool,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    ticks: Option<usize>,
    /// Start from a saved game
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Save the game when it stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write every tick's input and checksum when it stops
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a recording back, and fail at the first tick that differs
    #[arg(long, value_name = "FILE", conflicts_with_all = ["load", "record"])]
    replay: Option<PathBuf>,
}

fn run(options: &Options) -> anyhow::Result<()> {
    let mut session = Session::start(options)?;
    let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let played =
        if options.plain || dumb || !io::stdout().is_terminal() || !io::stdin().is_terminal() {
            plain::play(&mut session, options.fast)
        } else {
            terminal::play(&mut session, options)
        };
    let summary = session.finish()?;
    match played.and_then(|()| writeln!(io::stdout(), "{summary}")) {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => Ok(result?),
    }
}

fn main() -> ExitCode {
    let Err(error) = run(&Options::parse()) else { return ExitCode::SUCCESS };
    // `eprintln!` would panic if the terminal has gone.
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}
