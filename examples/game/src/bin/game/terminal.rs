//! The loop for a terminal, and putting the terminal back.

use crate::Options;
use crate::keyboard::Keyboard;
use crate::pace::Pace;
use crate::screen::Screen;
use crate::session::Session;
use crossterm::style::ResetColor;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use std::{io, panic};

/// Holds the terminal in raw mode, on the alternate screen.
struct Raw;

impl Raw {
    fn enter() -> io::Result<Raw> {
        // Unwinding would restore it too, but only after the message had gone to a screen that is
        // about to vanish.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            Raw::leave();
            report(info);
        }));
        terminal::enable_raw_mode()?;
        let raw = Raw;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        Ok(raw)
    }

    /// Errors are dropped: they mean that the terminal has gone.
    fn leave() {
        if terminal::is_raw_mode_enabled().unwrap_or(true) {
            let _ = execute!(io::stdout(), ResetColor, cursor::Show, LeaveAlternateScreen);
            let _ = terminal::disable_raw_mode();
        }
    }
}

impl Drop for Raw {
    fn drop(&mut self) {
        Raw::leave();
    }
}

pub(crate) fn play(session: &mut Session, options: &Options) -> io::Result<()> {
    let _raw = Raw::enter()?;
    let (mut keyboard, mut screen, mut pace) =
        (Keyboard::new(), Screen::new(), Pace::new(options.fast));
    // Whoever loads a game has come to play it.
    if options.load.is_some() {
        keyboard.take_over();
    }
    while !keyboard.quit {
        keyboard.read()?;
        for _ in 0..pace.wait() {
            let Some(lines) = session.step(keyboard.take()) else { return Ok(()) };
            screen.log(lines);
        }
        screen.show(session, pace.clock.alpha())?;
    }
    Ok(())
}
