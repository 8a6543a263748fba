//! Silence, cleansing and theft.

use crate::*;
use cards::Who::{Brute, Shaman};
use cards::*;

#[test]
fn silence_rests_the_modifiers_hooks_and_pulses_of_buffs_while_they_decay() {
    let mut game = Game::default();
    (game[Brute].health, game[Brute].plan) = (40, vec![Move::Smash]);
    game.add_passive(Brute, Strength.with_stacks(5));
    game.add_passive(Brute, Ritual::regrowth().with_stacks(3));
    cast(&mut game, Card::Hush, Brute);
    game.add_passive(Brute, Ward);
    cast(&mut game, Card::Trip, Brute);
    assert_eq!(held(&game, Brute), "Strength 5, Regrowth 3, Silence 2, Ward 1, Weak 2");
    assert!(game.board().contains("Strength 5 (silenced)"));

    end_turn(&mut game);
    end_turn(&mut game);
    assert_eq!((game[Hero].health, game[Brute].health), (70 - 7 - 7, 37));
    assert_eq!(held(&game, Brute), "Strength 5, Regrowth 1, Ward 1");
    end_turn(&mut game);
    assert_eq!((game[Hero].health, game[Brute].health), (56 - 15, 38));
}

#[test]
fn a_cleanse_takes_up_to_two_debuffs_newest_first() {
    let mut game = Game::default();
    game.add_passive(Hero, Poison);
    game.add_passive(Hero, Weak);
    game.add_passive(Hero, Frail);
    game.add_passive(Hero, Strength);
    cast(&mut game, Card::Aegis, None);
    cast(&mut game, Card::Cleanse, None);
    assert!(
        game.take_news()
            .ends_with(&["Hero's Frail is removed.".into(), "Hero's Weak is removed.".into()])
    );
    assert_eq!(held(&game, Hero), "Poison 1, Strength 1, Aegis 1");
    cast(&mut game, Card::Cleanse, None);
    assert_eq!(held(&game, Hero), "Strength 1, Aegis 1");
}

#[test]
fn a_stolen_buff_leaves_the_enemy_and_merges_with_the_heros_own() {
    let mut game = Game::default();
    game.add_passive(Brute, Blur);
    game.add_passive(Brute, Strength.with_stacks(3));
    game.add_passive(Brute, Weak);
    cast(&mut game, Card::Flex, None);
    cast(&mut game, Card::Pilfer, Brute);
    assert_eq!([held(&game, Brute), held(&game, Hero)], ["Blur 1, Weak 1", "Strength 5"]);
    assert_eq!(applier(&game, Hero), Some(Hero));
}

#[test]
fn a_silenced_buff_wakes_when_it_is_stolen() {
    let mut game = Game::default();
    game.add_passive(Brute, Strength.with_stacks(3));
    cast(&mut game, Card::Hush, Brute);
    cast(&mut game, Card::Pilfer, Brute);
    cast(&mut game, Card::Strike, Brute);
    assert_eq!(game[Brute].health, 40);
}

#[test]
fn a_copy_leaves_the_original_and_can_be_warded_off() {
    let mut game = Game::default();
    game.add_passive(Shaman, Ward);
    cast(&mut game, Card::Venom, Brute);
    for expected in ["", "Poison 4"] {
        cast(&mut game, Card::Contagion, Brute);
        assert_eq!([held(&game, Brute), held(&game, Shaman)], ["Poison 4", expected]);
    }
    assert_eq!(applier(&game, Shaman), Some(Hero));
}
