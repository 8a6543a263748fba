//! The game for two players over GGRS, as two processes on UDP on 127.0.0.1.
//!
//! All that rollback asks of the game is in `simulation.rs`. The rest is networking.

#![forbid(unsafe_code)]

mod link;
mod peer;
mod simulation;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use link::Link;
use peer::Outcome;
use std::io::{self, Write};
use std::process::{Command, Stdio};

/// Two processes play the game's script against each other over GGRS, each predicting the other's
/// input and rolling back when it was wrong. They must end on the same checksum.
///
/// With neither --host nor --join, this process hosts, and starts the other itself.
#[derive(Parser)]
#[command(name = "rollback")]
struct Options {
    /// Milliseconds by which each packet is held back
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = clap::value_parser!(u64).range(..=1000))]
    delay: u64,
    /// Percentage of packets that are dropped
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = clap::value_parser!(u8).range(..=50))]
    loss: u8,
    /// How many ticks to play
    #[arg(long, value_name = "N", default_value_t = game::script::length() as i32, value_parser = clap::value_parser!(i32).range(1..=1_000_000))]
    ticks: i32,
    /// Run as fast as the link allows, not at 32 Hz, and print no sounds
    #[arg(long)]
    fast: bool,
    /// Be the first player, and wait on this port of 127.0.0.1
    #[arg(long, value_name = "PORT", conflicts_with = "join", value_parser = clap::value_parser!(u16).range(1..))]
    host: Option<u16>,
    /// Be the second player, and join the host on this port of 127.0.0.1
    #[arg(long, value_name = "PORT", value_parser = clap::value_parser!(u16).range(1..))]
    join: Option<u16>,
}

/// Plays the one side that the options name.
fn play_one(options: &Options) -> Result<Outcome> {
    let link = Link::bind(options.host.unwrap_or(0), options)?;
    match options.join {
        Some(port) => peer::play(1, link, link::loopback(port), options),
        None => host(link, options),
    }
}

fn host(link: Link, options: &Options) -> Result<Outcome> {
    let guest = link.wait_for_guest()?;
    peer::play(0, link, guest, options)
}

/// Hosts, and runs the command that `guest` makes from the port as the other player. Returns this
/// side's outcome, and the line in which the other gave its own.
fn play_both(options: &Options, guest: impl FnOnce(u16) -> Command) -> Result<(Outcome, String)> {
    let link = Link::bind(0, options)?;
    let mut guest = guest(link.port()?).stdout(Stdio::piped()).spawn()?;
    let outcome = host(link, options);
    if outcome.is_err() {
        guest.kill()?;
    }
    let (output, outcome) = (guest.wait_with_output()?, outcome?);
    let printed = String::from_utf8_lossy(&output.stdout);
    let theirs = printed.lines().rfind(|line| line.starts_with("player"));
    let theirs = theirs.filter(|_| output.status.success()).context("the other process failed")?;
    ensure!(
        theirs.contains(&format!("{:016x}", outcome.checksum)),
        "the checksums differ:\n{outcome}\n{theirs}"
    );
    Ok((outcome, theirs.to_owned()))
}

fn main() -> Result<()> {
    let options = Options::parse();
    let report = if options.host.or(options.join).is_some() {
        play_one(&options)?.to_string()
    } else {
        let mut guest = Command::new(std::env::current_exe()?);
        let (ours, theirs) = play_both(&options, |port| {
            guest.args(std::env::args_os().skip(1)).arg(format!("--join={port}"));
            guest
        })?;
        format!("{ours}\n{theirs}\nThe two processes agree.")
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}
