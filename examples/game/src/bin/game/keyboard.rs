//! From keys to inputs.

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use game::{Action, Input};
use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

pub(crate) const HELP: [&str; 2] = [
    "arrows or wasd walk, space dash, f swing, t teleport,",
    "z zap, r roar, b beam, e eat, q quit",
];

/// Terminals do not report a key's release, so each press walks for this many ticks.
const HOLD: u8 = 8;

pub(crate) struct Keyboard {
    events: Receiver<io::Result<Event>>,
    /// `None` until one of the game's keys has been pressed.
    input: Option<Input>,
    hold: u8,
    pub(crate) quit: bool,
}

impl Keyboard {
    pub(crate) fn new() -> Self {
        // Once the terminal's window has closed, even a poll never returns. On a thread of its own
        // that cannot keep the game from stopping and saving.
        let (sender, events) = mpsc::sync_channel(64);
        thread::spawn(move || while sender.send(event::read()).is_ok() {});
        Keyboard { events, input: None, hold: 0, quit: false }
    }

    /// Takes in the keys that are waiting.
    pub(crate) fn read(&mut self) -> io::Result<()> {
        while let Ok(event) = self.events.try_recv() {
            match event? {
                Event::Key(key) if !key.is_release() => self.press(key),
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives the player control without waiting for a key.
    pub(crate) fn take_over(&mut self) -> &mut Input {
        self.input.get_or_insert_default()
    }

    /// The input for one tick, once the player has taken over.
    pub(crate) fn take(&mut self) -> Option<Input> {
        let input = self.input?;
        self.hold = self.hold.saturating_sub(1);
        self.input =
            Some(if self.hold > 0 { Input::walk(input.x, input.z) } else { Input::default() });
        Some(input)
    }

    fn press(&mut self, key: KeyEvent) {
        let letter = key.code.as_char().map(|letter| letter.to_ascii_lowercase());
        match letter.map_or(key.code, KeyCode::Char) {
            // Raw mode turns Ctrl-C into a key.
            _ if key.modifiers.contains(KeyModifiers::CONTROL) => self.quit |= letter == Some('c'),
            KeyCode::Esc | KeyCode::Char('q') => self.quit = true,
            KeyCode::Up | KeyCode::Char('w') => self.walk(0, -1),
            KeyCode::Left | KeyCode::Char('a') => self.walk(-1, 0),
            KeyCode::Down | KeyCode::Char('s') => self.walk(0, 1),
            KeyCode::Right | KeyCode::Char('d') => self.walk(1, 0),
            KeyCode::Char(' ') => self.act(Action::Dash),
            KeyCode::Char('f') => self.act(Action::Swing),
            KeyCode::Char('t') => self.act(Action::Teleport),
            KeyCode::Char('z') => self.act(Action::Zap),
            KeyCode::Char('r') => self.act(Action::Roar),
            KeyCode::Char('b') => self.act(Action::Beam),
            KeyCode::Char('e') => self.act(Action::Eat),
            _ => {}
        }
    }

    fn walk(&mut self, x: i8, z: i8) {
        let input = self.take_over();
        (input.x, input.z) = (x, z);
        self.hold = HOLD;
    }

    fn act(&mut self, action: Action) {
        self.take_over().action = Some(action);
    }
}
