//! The program, run with no terminal.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

pub(crate) fn game(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_game"));
    command.args(args).stdin(Stdio::null());
    command
}

/// What a run that must succeed prints.
pub(crate) fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn with_no_terminal_it_prints_the_script_as_plain_lines_and_exits() {
    let text = printed(&mut game(&["--fast"]));
    assert!(text.contains("+ Electrocution 1.00s (frozen by Electrocution)"), "{text}");
    assert!(text.contains(&format!("Stopped at tick {}", game::script::length())), "{text}");
    for sound in ["Whoosh", "Thwack", "Pop", "Thud", "Crackle", "Hum"] {
        assert!(text.contains(&format!("~ {sound}!")), "{text}");
    }
    assert!(!text.contains('\x1b'));
}

#[test]
fn help_lists_the_options_and_the_keys() {
    let text = printed(&mut game(&["--help"]));
    assert!(text.contains("--fast") && text.contains("space dash"), "{text}");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = game(&[]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}
