//! `--save`, `--load`, `--record` and `--replay`.

use crate::program::{game, printed};
use game::{Game, Save, script};
use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Folder(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, args: &str) -> std::process::Command {
        let mut command = game(&["--fast"]);
        command.args(args.split_whitespace()).current_dir(&self.0);
        command
    }

    /// The last line of a run, which has its tick and checksum.
    fn run(&self, args: &str) -> String {
        printed(&mut self.command(args)).lines().last().unwrap().to_owned()
    }

    #[track_caller]
    fn assert_fails(&self, args: &str, message: &str) {
        let output = self.command(args).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{args}: {error}");
        assert!(error.contains(message) && !error.contains('\x1b'), "{args}: {error}");
    }
}

#[test]
fn a_game_that_is_saved_and_loaded_at_every_tick_never_strays() {
    let (mut straight, mut reloaded) = (Game::new(2), Game::new(2));
    for tick in 0..script::length() {
        let text = serde_json::to_string(&Save::of(&reloaded)).unwrap();
        reloaded = serde_json::from_str::<Save>(&text).unwrap().restore().unwrap();
        straight.step(&script::duet(tick));
        reloaded.step(&script::duet(tick));
        assert_eq!((&reloaded.units, reloaded.checksum()), (&straight.units, straight.checksum()));
    }
}

#[test]
fn a_save_goes_on_in_another_process_as_the_first_would_have() {
    let folder = Folder::new();
    let midway = folder.run("--ticks 359 --save a");
    assert!(folder.read("a").contains("HitStop"));
    assert_eq!(folder.run("--load a --ticks 0"), midway);
    assert_eq!(folder.run("--load a --save a"), folder.run(""));
}

#[test]
fn a_replay_ends_where_its_recording_did() {
    let folder = Folder::new();
    folder.run("--ticks 120 --save a");
    assert_eq!(folder.run("--load a --record b"), folder.run("--replay b"));
}

#[test]
fn a_replay_names_the_first_tick_that_differs() {
    let folder = Folder::new();
    folder.run("--ticks 100 --record a");
    let mut file: Value = serde_json::from_str(&folder.read("a")).unwrap();
    file["recording"]["ticks"][59]["inputs"][0]["z"] = 1.into();
    fs::write(folder.path("a"), file.to_string()).unwrap();
    folder.assert_fails("--replay a", "first differs at tick 60:");
}

#[test]
fn a_save_still_loads_after_an_editor_has_reformatted_it() {
    let folder = Folder::new();
    let saved = folder.run("--ticks 120 --save a");
    let text = folder.read("a").replace(",\"", ",\r\n  \"");
    fs::write(folder.path("a"), format!("\u{feff}{text}\r\n\r\n")).unwrap();
    assert_eq!(folder.run("--load a --ticks 0"), saved);
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    let folder = Folder::new();
    folder.run("--ticks 120 --save save --record recording");
    let save = folder.read("save");
    for (text, message) in [
        ("", "it is cut short"),
        (&save[..save.len() / 2], "it is cut short"),
        ("hello", "line 1 column 1"),
        (r#"{"\u001b[2J": 1}"#, "unknown variant"),
        (&save.replace("\"Diminishing\"", "\"Dwindling\""), "Dwindling"),
        (&save.replace("\"health\":30", "\"health\":31"), "edited or damaged"),
    ] {
        fs::write(folder.path("bad"), text).unwrap();
        folder.assert_fails("--load bad --save save", message);
    }
    folder.assert_fails("--load missing", "cannot load \"missing\"");
    folder.assert_fails("--load .", "not a regular file");
    folder.assert_fails("--load recording", "use --replay");
    folder.assert_fails("--replay save", "use --load");
    fs::File::create(folder.path("huge")).unwrap().set_len(257 << 20).unwrap();
    folder.assert_fails("--replay huge", "larger than 256 MB");
    assert_eq!(folder.read("save"), save);
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_play() {
    let folder = Folder::new();
    folder.assert_fails("--save nowhere/a", "its folder does not exist");
    folder.assert_fails("--record .", "not a regular file");
    folder.assert_fails("--save a --record ./a", "the same file");
    assert!(folder.command("--save nowhere/a").output().unwrap().stdout.is_empty());
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_half_way_leaves_the_old_one() {
    let folder = Folder::new();
    folder.run("--ticks 10 --save a");
    let old = folder.read("a");
    // A limit of one block on the size of files stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" --fast --ticks 359 --save a";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_game")]).current_dir(&folder.0);
    let error = String::from_utf8(shell.output().unwrap().stderr).unwrap();
    assert!(error.contains("cannot write"), "{error}");
    assert_eq!(folder.read("a"), old);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1, "no draft is left behind");
}
