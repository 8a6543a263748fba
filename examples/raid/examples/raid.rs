//! Plays the raid with bots and prints its combat log, or checks data files.

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use effect_core::prelude::*;
use raid::{HZ, Outcome, Raid};

/// Plays a boss fight from data files, which are read on every run.
#[derive(Parser)]
#[command(name = "raid")]
struct Arguments {
    /// The folder with encounter.yaml, statuses/ and icons/ [default: the example's own]
    #[arg(long, value_name = "FOLDER", default_value = raid::DATA, hide_default_value = true)]
    data: PathBuf,

    /// Check status and encounter files, or with no FILE the data folder, and play nothing
    #[arg(long, value_name = "FILE", num_args = 0..)]
    check: Option<Vec<PathBuf>>,
}

fn main() -> ExitCode {
    let status = run(&Arguments::parse(), &mut io::stdout().lock(), &mut io::stderr());
    ExitCode::from(status)
}

fn run(arguments: &Arguments, out: &mut impl Write, errors: &mut impl Write) -> u8 {
    let Err(error) = check_or_play(arguments, out) else { return 0 };
    // As after `| head`: the reader has all that it wants.
    if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == ErrorKind::BrokenPipe) {
        return 0;
    }
    for line in error.to_string().lines() {
        // There is nowhere left to report a failure to report.
        let _ = writeln!(errors, "{}", printable(line));
    }
    1
}

fn check_or_play(arguments: &Arguments, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
    match &arguments.check {
        Some(files) => writeln!(out, "ok: {}", printable(&raid::check(&arguments.data, files)?))?,
        None => play(Raid::load(&arguments.data)?, out)?,
    }
    Ok(())
}

fn play(mut raid: Raid, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", printable(raid.name()))?;
    raid.effects_mut().record_events(true);
    let outcome = loop {
        raid.tick(&[]);
        let now = raid.effects().current_tick();
        let events: Vec<_> = raid.effects_mut().drain_events().collect();
        let combat = raid.log().filter(|line| line.tick == now).map(|line| line.text.to_string());
        for line in combat.chain(events.iter().filter_map(|event| describe(&raid, event))) {
            writeln!(out, "{:6.2}  {}", now as f64 / f64::from(HZ), printable(&line))?;
        }
        if let Some(outcome) = raid.outcome() {
            break outcome;
        }
    };
    let verdict = match outcome {
        Outcome::Won => "The party wins.",
        Outcome::Wiped => "The party is wiped out.",
        Outcome::OutOfTime => "Time runs out.",
    };
    writeln!(out, "{verdict}")?;
    raid.units().iter().try_for_each(|unit| {
        writeln!(out, "  {:<12} {:>6} of {}", printable(&unit.name), unit.health, unit.max_health)
    })
}

fn describe(raid: &Raid, event: &LogEntry<raid::UnitId>) -> Option<String> {
    let (name, status) = (&raid.units()[event.entity].name, event.title());
    Some(match event.what {
        _ if !event.look().is_visible() => return None,
        Happened::Started => format!("{name} gains {status}"),
        Happened::StacksChanged { from: 1.., to: to @ 1.. } => format!("{name} has {status} x{to}"),
        Happened::Ended(End::Removed | End::Finished) => format!("{name} is rid of {status}"),
        Happened::Refused(why) => format!("{name} resists {status}: {why}"),
        _ => return None,
    })
}

/// Names come from files, and must not be able to steer the terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn raid(arguments: &[&str]) -> (u8, String, String) {
        let (mut out, mut errors) = (Vec::new(), Vec::new());
        let status =
            run(&Arguments::parse_from([&["raid"], arguments].concat()), &mut out, &mut errors);
        (status, String::from_utf8(out).unwrap(), String::from_utf8(errors).unwrap())
    }

    #[test]
    fn with_no_arguments_it_plays_the_fight_to_its_end() {
        let (status, out, errors) = raid(&[]);
        assert_eq!((status, errors.as_str()), (0, ""));
        assert!(out.contains("Tank gains Clay Shell") && out.contains("The party wins."), "{out}");
    }

    #[test]
    fn check_passes_good_files_and_fails_bad_ones() {
        let (status, out, _) = raid(&["--check"]);
        assert!(status == 0 && out.starts_with("ok: "), "{out}");

        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("bad.yaml");
        std::fs::write(&file, "a:\n  class: Plane\n").unwrap();
        let (status, out, errors) = raid(&["--check", file.to_str().unwrap()]);
        assert_eq!((status, out.as_str()), (1, ""));
        assert!(errors.contains("bad.yaml:2") && errors.contains("Plain"), "{errors}");
    }

    #[test]
    fn names_from_files_cannot_steer_the_terminal() {
        let folder = tempfile::tempdir().unwrap();
        for part in ["statuses", "icons"] {
            std::fs::create_dir(folder.path().join(part)).unwrap();
        }
        let encounter = r#"{ name: "A\e[2J", radius: 9, time_limit: 1, boss: { name: "B\e[2J", health: 1 },
            party: [{ name: C, role: tank, health: 1, home: { x: 1, z: 1 } }] }"#;
        std::fs::write(folder.path().join("encounter.yaml"), encounter).unwrap();
        let (_, out, errors) = raid(&["--data", folder.path().to_str().unwrap()]);
        assert!(out.contains("Time runs out.") && !out.contains('\x1b'), "{out}{errors}");
    }
}
