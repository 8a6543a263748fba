//! The game as it is typed and read.

use crate::*;
use cards::Who::{Brute, Shaman};
use cards::*;

fn transcript(game: &mut Game, player: Player) -> Result<String, String> {
    let mut out = Vec::new();
    play(game, player, &mut out).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out).unwrap())
}

fn dealt() -> Game {
    let mut game = Game::default();
    game.hand = vec![Card::Bash, Card::Bash, Card::Defend];
    game
}

#[test]
fn a_script_may_have_a_bom_crlf_capitals_blank_lines_and_comments() {
    let mut game = dealt();
    let script = "\u{feff}Play 1 SHAMAN\r\n\r\n  # then hide\r\ndefend \r\nquit\r\nend";
    let text = transcript(&mut game, Player::Script(&mut script.as_bytes())).unwrap();
    assert_eq!((game[Shaman].health, game[Hero].armor), (21, 7));
    assert!(
        text.contains("Shaman 21/30 health, 0 armor\n       Vulnerable 2 (from Hero)"),
        "{text}"
    );
}

#[test]
fn a_scripts_first_mistake_names_its_line() {
    for (script, message) in [
        ("1\n\n1\nend", "line 3: Bash costs 2 energy, and you have 1."),
        (&"9".repeat(5000), "line 1: it is longer than 4096 bytes"),
    ] {
        let result = transcript(&mut dealt(), Player::Script(&mut script.as_bytes()));
        assert_eq!(result.unwrap_err(), message);
    }
}

#[test]
fn a_person_is_told_what_is_wrong_and_loses_nothing() {
    for (line, message) in [
        (&b"0"[..], "Your cards are numbered 1 to 3."),
        (b"4", "Your cards are numbered 1 to 3."),
        (b"-1", "That is no command."),
        (b"play", "That is no command."),
        (b"1 brute now", "That is no command."),
        (b"\xff\xfe", "That is no command."),
        (b"1 \x1b[2J", r#""\u{1b}[2j" is no enemy."#),
        (b"1 hero", "You cannot aim that at yourself."),
        (b"1 shaman", "The Shaman has already fallen."),
        (b"3 brute", "Defend takes no target."),
        (b"blood", "There is no bargain to answer."),
    ] {
        let mut game = dealt();
        game[Shaman].health = 0;
        let input = [line, b"\n1\n"].concat();
        let text = transcript(&mut game, Player::Person(&mut &input[..])).unwrap();
        assert!(text.contains(message), "{text}");
        assert_eq!((game.energy, game.hand.len(), game[Brute].health), (1, 2, 41));
    }
}

#[test]
fn look_explains_the_statuses_that_the_hand_names() {
    let text = transcript(&mut dealt(), Player::Script(&mut &b"look"[..])).unwrap();
    assert!(text.contains("Vulnerable Takes half as much again") && !text.contains("Poison"));
}

#[test]
fn the_bot_plays_the_same_battle_for_the_same_seed() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| transcript(&mut Game::new(seed), Player::Bot).unwrap());
    assert!(first == again && first != other);
    assert!(first.ends_with("You win.\n") || first.ends_with("You lose.\n"));
}

#[test]
fn battles_are_won_and_lost_and_every_status_in_them_is_explained() {
    let mut outcomes = Vec::new();
    for seed in 0..60 {
        let mut game = Game::new(seed);
        game[Hero].health -= seed as u32;
        while game.outcome().is_none() {
            let glossary = game.glossary();
            for effect in game.effects.iter().filter(|it| game[it.entity()].health > 0) {
                assert!(glossary.contains(&format!("  {} ", effect.title())), "{}", effect.title());
            }
            let command = suggest(&mut game);
            game.perform(command).unwrap();
        }
        outcomes.extend(game.outcome());
    }
    assert!(outcomes.contains(&Outcome::Victory) && outcomes.contains(&Outcome::Defeat));
}
