//! Saves, above all in the middle of a turn end.

use crate::turns::bargaining;
use cards::*;
use std::fs;
use std::path::{Path, PathBuf};

/// A path at which there is no file.
fn vacant(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = fs::remove_file(&path);
    path
}

#[test]
fn a_game_saved_while_a_choice_holds_the_turn_end_goes_on_the_same() {
    for answer in [Answer::Blood, Answer::Guard] {
        let (mut game, path) = (bargaining(), vacant("cards choice.json"));
        game.save(&path).unwrap();
        let mut loaded = Game::load(&path).unwrap();
        assert!(loaded.is_choosing());

        let [news, loaded_news] = [&mut game, &mut loaded].map(|game| {
            game.perform(Command::Choose(answer)).unwrap();
            game.take_news()
        });
        assert_eq!(news, loaded_news);
        let pulses = loaded_news.iter().filter(|line| line.ends_with("triggers."));
        assert_eq!(Vec::from_iter(pulses), ["Hero's Poison triggers."]);
        assert_eq!(game.effects.checksum(), loaded.effects.checksum());
    }
}

#[test]
fn a_battle_reloaded_before_every_command_is_the_same_battle() {
    let mut choices = 0;
    for seed in 0..4 {
        let (mut game, mut loaded) = (Game::new(seed), Game::new(seed));
        game.take_news();
        while game.outcome().is_none() {
            let path = vacant("cards every command.json");
            loaded.save(&path).unwrap();
            loaded = Game::load(&path).unwrap();
            choices += u32::from(loaded.is_choosing());
            let command = suggest(&mut game);
            let [seen, loaded_seen] = [&mut game, &mut loaded].map(|game| {
                game.perform(command).unwrap();
                (game.take_news(), game.board(), game.effects.checksum())
            });
            assert_eq!(seen, loaded_seen);
        }
    }
    assert!(choices > 0);
}

#[test]
fn the_save_command_keeps_its_files_name_and_never_overwrites() {
    let path = vacant("cards My Battle #1.json");
    let script = format!("SAVE {0}\nend\nsave {0}\n", path.display());
    let error = play(&mut Game::new(1), Player::Script(&mut script.as_bytes()), &mut Vec::new());
    let error = error.unwrap_err().to_string();
    assert_eq!(error, format!("line 3: {path:?} exists already. Choose another name."));
    assert_eq!(Game::load(&path).unwrap().board(), Game::new(1).board());
}

#[test]
fn a_damaged_save_is_refused_with_its_cause_and_a_resaved_one_loads() {
    let path = vacant("cards damaged.json");
    bargaining().save(&path).unwrap();
    let json = fs::read_to_string(&path).unwrap();
    for (damaged, cause) in [
        (json[..json.len() / 2].to_owned(), "EOF while parsing"),
        (json.replace("\"Poison\"", "\"Poisson\""), "Poisson"),
        (json.replace("\"Shaman\"", "\"Wizard\""), "Wizard"),
        (" ".repeat(2 << 20), "longer than 1048576 bytes"),
    ] {
        fs::write(&path, damaged).unwrap();
        let error = Game::load(&path).err().unwrap().to_string();
        assert!(error.starts_with("it is no saved battle") && error.contains(cause), "{error}");
    }
    fs::write(&path, format!("\u{feff}{}", json.replace('\n', "\r\n"))).unwrap();
    assert_eq!(Game::load(&path).unwrap().board(), bargaining().board());
}
