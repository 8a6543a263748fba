//! Stack rules, appliers, and the steps of an application.

use crate::*;
use cards::Who::{Brute, Shaman};
use cards::*;

#[test]
fn additive_stacks_add_up_to_their_cap() {
    let mut game = Game::default();
    for expected in ["Vulnerable 2", "Vulnerable 3", "Vulnerable 3"] {
        game.add_passive(Brute, Vulnerable.with_stacks(2));
        assert_eq!(held(&game, Brute), expected);
    }
    game.add_passive(Shaman, Poison.with_stacks(900));
    game.add_passive(Shaman, Poison.with_stacks(100));
    assert_eq!([held(&game, Shaman), held(&game, Hero)], ["Poison 1000", ""]);
}

#[test]
fn max_keeps_the_larger_count_and_replace_the_newer_up_to_their_caps() {
    let mut game = Game::default();
    for (stacks, expected) in [
        (3, "Regrowth 3, Plating 3"),
        (2, "Regrowth 3, Plating 2"),
        (4, "Regrowth 4, Plating 4"),
        (9, "Regrowth 5, Plating 6"),
    ] {
        game.add_passive(Hero, Ritual::regrowth().with_stacks(stacks));
        game.add_passive(Hero, Ritual::plating().with_stacks(stacks));
        assert_eq!(held(&game, Hero), expected);
    }
}

#[test]
fn the_applier_is_the_latest_who_changed_the_count_or_else_the_holder() {
    let mut game = Game::default();
    game.add_passive(Hero, Weak);
    assert_eq!(applier(&game, Hero), Some(Hero));
    game.add_passive(Hero, Weak.with_stacks(3).with_source(Brute));
    game.add_passive(Hero, Weak.with_stacks(2).with_source(Shaman));
    game.set_effect_stacks(Hero, Weak.with_source(Shaman), 1);
    assert_eq!((&*held(&game, Hero), applier(&game, Hero)), ("Weak 1", Some(Brute)));
    game.add_passive(Hero, Weak.with_stacks(2));
    assert_eq!(applier(&game, Hero), Some(Hero));
}

#[test]
fn the_sources_hook_changes_the_count_and_then_the_targets() {
    let mut game = Game::default();
    game.add_passive(Brute, Exposed);
    game.add_passive(Hero, Venomous);
    cast(&mut game, Card::Venom, Brute);
    assert_eq!(game.effects.on(Brute).stacks::<Poison>(), (4 + 1) * 2);
}

#[test]
fn either_side_can_cancel_and_the_source_is_asked_first() {
    let mut game = Game::default();
    game.add_passive(Brute, Ward);
    game.add_passive(Hero, Meek);
    cast(&mut game, Card::Venom, Brute);
    assert_eq!(held(&game, Brute), "Ward 1");
    assert_eq!(game.take_news().last().unwrap(), "Poison fails to reach Brute.");

    end_turn(&mut game);
    for expected in ["", "Poison 4"] {
        cast(&mut game, Card::Venom, Brute);
        assert_eq!(held(&game, Brute), expected);
    }
}

/// Each of the three reactions to an application leaves its own trace.
fn watched() -> Game {
    let mut game = Game::default();
    game.add_passive(Hero, Cruelty);
    game.add_passive(Brute, Resolve);
    game.take_news();
    game
}

#[test]
fn the_source_then_the_status_then_the_holder_react_to_each_application_that_changes_the_count() {
    let mut game = watched();
    for count in ["Brute now has 1 Shock.", "Brute now has 2 Shock."] {
        game.add_passive(Brute, Shock.with_source(Hero));
        assert_eq!(
            game.take_news(),
            [
                count,
                "Hero gains 1 armor.",
                "Brute loses 4 health to Shock.",
                "Brute regains 1 health."
            ]
        );
    }
    let capped = game.add_passive(Brute, Shock.with_source(Hero));
    assert!(matches!(capped, Attached::Unchanged(_)));
    assert_eq!((log(&mut game), game[Hero].armor, game[Brute].health), (vec![], 2, 44));
}

#[test]
fn setting_a_count_is_a_full_application_from_none_and_exact_afterwards() {
    let mut game = watched();
    game.set_effect_stacks(Brute, Shock.with_source(Hero), 5);
    assert_eq!(held(&game, Brute), "Resolve 1, Shock 2");
    assert_eq!((game[Hero].armor, game[Brute].health), (1, 47));

    game.take_news();
    game.set_effect_stacks(Brute, Shock.with_source(Hero), 5);
    assert_eq!(game.take_news(), ["Brute now has 5 Shock.", "Brute regains 1 health."]);

    game.add_passive(Hero, Venomous);
    for expected in ["Poison 9", "Poison 8"] {
        cast(&mut game, Card::Plague, Shaman);
        assert_eq!(held(&game, Shaman), expected);
    }
}

#[test]
fn taking_some_stacks_keeps_the_applier_and_taking_the_last_removes() {
    let mut game = Game::default();
    game.add_passive(Hero, Poison.with_stacks(3).with_source(Shaman));
    cast(&mut game, Card::Salve, None);
    assert_eq!((&*held(&game, Hero), applier(&game, Hero)), ("Poison 1, Regrowth 4", Some(Shaman)));
    cast(&mut game, Card::Salve, None);
    assert_eq!(game.take_news().last().unwrap(), "Hero's Poison is removed.");
}

#[test]
fn the_log_has_every_change_of_a_statuss_life() {
    use Happened::*;
    let mut game = Game::default();
    game.add_passive(Hero, Bargain);
    game.add_passive(Hero, Bargain);
    game.set_effect_stacks(Hero, Bargain, 1);
    game.end_effect_turn(Hero);
    let count = |from, to| StacksChanged { from, to };
    let (applied, ended) = ([Started, count(0, 1)], [count(1, 0), Ended(End::Expired)]);
    let lived = [Merged, count(1, 2), count(2, 1), Pulsed];
    assert_eq!(log(&mut game), [&applied[..], &lived, &ended].concat());
}

#[test]
fn the_fallen_keep_and_take_no_statuses() {
    let mut game = Game::default();
    game[Brute].health = 5;
    game.add_passive(Brute, Fuse);
    cast(&mut game, Card::Bash, Brute);
    assert_eq!(held(&game, Brute), "Defeated 1");
    assert!(
        game.take_news()
            .ends_with(&["Brute loses 5 health to Hero.".into(), "Brute falls.".into()])
    );
}
