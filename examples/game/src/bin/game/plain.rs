//! The loop for a pipe or a file.

use crate::pace::Pace;
use crate::session::Session;
use std::io::{self, Write};

pub(crate) fn play(session: &mut Session, fast: bool) -> io::Result<()> {
    let (mut out, mut pace, mut shown) = (io::stdout().lock(), Pace::new(fast), None);
    loop {
        for _ in 0..pace.wait() {
            if let Some(caption) = session.caption().filter(|&caption| Some(caption) != shown) {
                writeln!(out, "# {caption}")?;
                shown = Some(caption);
            }
            let Some(lines) = session.step(None) else { return Ok(()) };
            for line in lines {
                writeln!(out, "{:>5}  {line}", session.game.tick())?;
            }
        }
    }
}
