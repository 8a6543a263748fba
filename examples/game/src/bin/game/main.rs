//! Plays the game in a terminal, or as plain lines where there is none.

#![forbid(unsafe_code)]

mod keyboard;
mod map;
mod pace;
mod plain;
mod screen;
mod session;
mod terminal;
mod text;

use clap::Parser;
use session::Session;
use std::io::{self, IsTerminal, Write};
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
}

fn run(options: &Options) -> anyhow::Result<()> {
    let mut session = Session::start(options)?;
    let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let played =
        if options.plain || dumb || !io::stdout().is_terminal() || !io::stdin().is_terminal() {
            plain::play(&mut session, options.fast)
        } else {
            terminal::play(&mut session, options.fast)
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
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}
