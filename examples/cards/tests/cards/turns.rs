//! Timings, decay, and the choice that holds a turn end.

use crate::*;
use cards::Who::{Brute, Shaman};
use cards::*;

#[test]
fn poison_strikes_and_then_decays_until_it_expires() {
    let mut game = Game::default();
    game.add_passive(Hero, Poison.with_stacks(3));
    for expected in [(67, "Poison 2"), (65, "Poison 1"), (64, ""), (64, "")] {
        end_turn(&mut game);
        assert_eq!((game[Hero].health, &*held(&game, Hero)), expected);
    }
}

#[test]
fn each_enemy_starts_acts_ticks_and_decays_before_the_next() {
    let mut game = Game::default();
    (game[Brute].plan, game[Shaman].plan) = (vec![Move::Smash], vec![Move::Spit]);
    game[Brute].health = 40;
    game.add_passive(Brute, Weak);
    game.add_passive(Brute, Poison.with_stacks(2));
    game.add_passive(Brute, Ritual::regrowth());
    game.take_news();
    end_turn(&mut game);
    let expected = [
        "Brute's Regrowth triggers.",
        "Brute regains 1 health.",
        "Brute uses Smash.",
        "Hero loses 7 health to Brute.",
        "Brute's Poison triggers.",
        "Brute loses 2 health to Poison.",
        "Brute's Weak expires.",
        "Brute now has 1 Poison.",
        "Brute's Regrowth expires.",
        "Shaman uses Spit.",
        "Hero now has 3 Poison.",
    ];
    assert_eq!(game.take_news(), expected);
}

#[test]
fn a_retrigger_runs_the_status_again_and_keeps_its_stacks() {
    let mut game = Game::default();
    cast(&mut game, Card::Venom, Brute);
    cast(&mut game, Card::Catalyst, Brute);
    assert_eq!((game[Brute].health, &*held(&game, Brute)), (46, "Poison 4"));
    end_turn(&mut game);
    assert_eq!((game[Brute].health, &*held(&game, Brute)), (42, "Poison 3"));
}

#[test]
fn a_fuse_explodes_when_it_expires_but_not_when_it_is_removed() {
    let endings: [(fn(&mut Game), _, _); 3] = [
        (end_turn, 58, "Hero's Fuse expires."),
        (|game| cast(game, Card::Cleanse, None), 70, "Hero's Fuse is removed."),
        (|game| _ = game.set_effect_stacks(Hero, Fuse, 0), 70, "Hero's Fuse is removed."),
    ];
    for (ending, health, news) in endings {
        let mut game = Game::default();
        game.add_passive(Hero, Fuse);
        ending(&mut game);
        assert_eq!(game[Hero].health, health);
        assert!(game.take_news().contains(&news.into()));
    }
}

#[test]
fn statuses_act_at_battle_start_discard_draw_and_battle_end() {
    assert_eq!(Game::new(1)[Shaman].armor, 5);

    let mut game = wounded();
    game.hand = vec![Card::Strike];
    game[Brute].plan = vec![Move::Smash];
    game.add_passive(Hero, Habit::at(Moment::BattleEnd).with_stacks(6));
    cast(&mut game, Card::Routine, None);
    end_turn(&mut game);
    assert_eq!((game[Hero].health, game[Hero].armor), (50 - (10 - 2), 1));

    (game[Brute].health, game[Shaman].health) = (1, 0);
    cast(&mut game, Card::Strike, Brute);
    assert_eq!(game.perform(Command::End), Err(Mistake::Over));
    assert_eq!((game.outcome(), game[Hero].health), (Some(Outcome::Victory), 42 + 6));
}

/// The hero's turn end has run Plating and opened a choice. Poison and the enemies are still to come.
pub(crate) fn bargaining() -> Game {
    let mut game = Game::default();
    game[Brute].plan = vec![Move::Smash];
    game.add_passive(Hero, Ritual::plating());
    game.add_passive(Hero, Bargain.with_stacks(2));
    game.add_passive(Hero, Poison.with_stacks(6).with_source(Shaman));
    end_turn(&mut game);
    game.take_news();
    game
}

#[test]
fn a_choice_holds_the_later_statuses_and_the_turn_end_finishes_once() {
    let mut game = bargaining();
    assert!(game.is_choosing());
    assert_eq!(game.perform(Command::End), Err(Mistake::ChooseFirst));
    assert_eq!((game[Hero].health, game[Hero].armor), (70, 1));
    assert_eq!(held(&game, Hero), "Plating 1, Bargain 2, Poison 6");

    game.perform(Command::Choose(Answer::Guard)).unwrap();
    assert_eq!(game.perform(Command::Choose(Answer::Guard)), Err(Mistake::NothingToChoose));
    let expected = [
        "Hero gains 4 armor.",
        "Hero's Poison triggers.",
        "Hero loses 1 health to Poison (5 blocked).",
        "Hero now has 1 Bargain.",
        "Hero now has 5 Poison.",
        "Brute uses Smash.",
        "Hero loses 10 health to Brute.",
    ];
    assert_eq!(game.take_news(), expected);
}

#[test]
fn what_comes_and_goes_during_a_choice_is_no_part_of_that_turn_end() {
    let mut game = bargaining();
    game.remove_effect::<Poison>(Hero);
    game.add_passive(Hero, Fuse);
    game.perform(Command::Choose(Answer::Blood)).unwrap();
    assert_eq!(held(&game, Hero), "Plating 1, Bargain 1, Fuse 1, Strength 2");
    assert_eq!(game[Hero].health, 70 - 2 - 10);
}

#[test]
fn a_fatal_answer_ends_the_battle_before_the_enemies_move() {
    let mut game = bargaining();
    game[Hero].health = 1;
    game.perform(Command::Choose(Answer::Blood)).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Defeat));
    assert_eq!(game.take_news().last().unwrap(), "Hero falls.");
}
