//! Reading commands and printing the battle.

use crate::bot::suggest;
use crate::game::Game;
use std::io::{self, BufRead, Read, Write};

const HELP: &str = "\
Defeat the Brute and the Shaman. Armor lasts until its holder's next turn,
and a debuff loses a stack as each of its holder's turns ends.
  2          play card 2; an aimed card goes to the first enemy
  2 shaman   play card 2 on the Shaman (`2 s` will do)
  strike     a card's name serves as well as its number
  end        end your turn
  look       show the board, and what its statuses do
  save FILE  save to a new file, to go on with `--load FILE`
  help, quit";

const MAX_LINE: u64 = 4096;

/// An edited save can hold a battle that nobody can win.
const MAX_BOT_COMMANDS: u64 = 10_000;

/// Where commands come from.
pub enum Player<'a> {
    /// Someone at a terminal, who may try again after a mistake.
    Person(&'a mut dyn BufRead),
    /// One command to a line. A line that starts with `#` is a comment. A mistake is an error.
    Script(&'a mut dyn BufRead),
    /// [`suggest`].
    Bot,
}

/// Plays until the battle is decided, the player quits or the input ends.
///
/// # Errors
/// If input or output fails, or a script makes a mistake.
pub fn play(game: &mut Game, mut player: Player, out: &mut dyn Write) -> io::Result<()> {
    let is_person = matches!(player, Player::Person(_));
    if is_person {
        writeln!(out, "{HELP}\n")?;
    }
    show(game, out)?;
    for number in 1_u64.. {
        if game.outcome().is_some() {
            break;
        }
        if is_person {
            write!(out, "> ")?;
            out.flush()?;
        }
        let failure = |why: String| io::Error::other(format!("line {number}: {why}"));
        let line = match &mut player {
            Player::Person(input) | Player::Script(input) => {
                read_line(input).map_err(|error| failure(error.to_string()))?
            }
            Player::Bot => (number <= MAX_BOT_COMMANDS).then(|| suggest(game).to_string()),
        };
        let Some(line) = line else { return writeln!(out) };
        let line = line.trim_start_matches('\u{feff}').trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if !is_person {
            writeln!(out, "> {}", line.replace(char::is_control, " "))?;
        }
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let done = match &*verb.to_lowercase() {
            "save" => match save(game, rest.trim()) {
                Ok(()) => Ok(writeln!(out, "Saved.")?),
                failed => failed,
            },
            "quit" | "q" | "exit" => break,
            "help" | "h" | "?" => Ok(writeln!(out, "{HELP}")?),
            "look" | "l" => Ok(writeln!(out, "{}\n\n{}", game.board(), game.glossary())?),
            _ => match with_card_numbers(line, game)
                .parse()
                .and_then(|command| game.perform(command))
            {
                Ok(()) => Ok(show(game, out)?),
                Err(mistake) => Err(mistake.to_string()),
            },
        };
        match done {
            Err(why) if is_person => writeln!(out, "{why}")?,
            done => done.map_err(failure)?,
        }
    }
    Ok(())
}

fn with_card_numbers(line: &str, game: &Game) -> String {
    let numbered = |word: &str| {
        let place =
            game.hand.iter().position(|card| format!("{card:?}").eq_ignore_ascii_case(word));
        place.map_or(word.to_owned(), |place| (place + 1).to_string())
    };
    Vec::from_iter(line.split_whitespace().map(numbered)).join(" ")
}

fn save(game: &Game, path: &str) -> Result<(), String> {
    if path.is_empty() {
        return Err("Name a file, as in `save battle.json`.".into());
    }
    game.save(path.as_ref()).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => format!("{path:?} exists already. Choose another name."),
        _ => format!("Could not save to {path:?}: {error}"),
    })
}

fn show(game: &mut Game, out: &mut dyn Write) -> io::Result<()> {
    game.take_news().iter().try_for_each(|sentence| writeln!(out, "  {sentence}"))?;
    writeln!(out, "\n{}", game.board())
}

fn read_line(input: &mut dyn BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    match input.take(MAX_LINE + 1).read_until(b'\n', &mut line)? as u64 {
        0 => Ok(None),
        1..=MAX_LINE => Ok(Some(String::from_utf8_lossy(&line).into_owned())),
        _ => Err(io::Error::other(format!("it is longer than {MAX_LINE} bytes"))),
    }
}
