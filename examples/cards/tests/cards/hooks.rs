//! Hooks and modifiers on damage, cost, draw and armor.

use crate::*;
use cards::Who::{Brute, Shaman};
use cards::*;

#[test]
fn damage_hooks_of_statuses_and_cards_share_one_order_however_they_arrive() {
    let gifts: [fn(&mut Game); 3] = [
        |game| _ = game.add_passive(Hero, Vulnerable),
        |game| cast(game, Card::Aegis, None),
        |game| _ = game.add_passive(Hero, Blur),
    ];
    for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
        let mut game = Game::default();
        order.into_iter().for_each(|gift| gifts[gift](&mut game));
        game.attack(Brute, Hero, 40);
        assert_eq!(70 - game[Hero].health, (40 * 3 / 2 - 4) / 2);
    }
}

#[test]
fn a_status_raises_a_cost_before_an_earlier_card_halves_it() {
    let mut game = Game::default();
    cast(&mut game, Card::Momentum, None);
    game.add_passive(Hero, Tangled);
    game.hand = vec![Card::Bash];
    game.perform(Command::Play(1, None)).unwrap();
    assert_eq!((game.energy, game.cost(Card::Trip)), (2, 0));
}

#[test]
fn a_card_widens_the_draw_before_an_earlier_status_narrows_it() {
    let mut game = Game::default();
    game.deck = vec![Card::Strike; 30];
    game.add_passive(Hero, Dazed.with_stacks(3));
    cast(&mut game, Card::Foresight, None);
    for drawn in [5 * 3 / 2 - 2, 5 - 1, 5] {
        end_turn(&mut game);
        assert_eq!(game.hand.len(), drawn);
    }
}

#[test]
fn a_hook_changes_armor() {
    let mut game = Game::default();
    game.add_passive(Hero, Frail);
    cast(&mut game, Card::Defend, None);
    assert_eq!(game[Hero].armor, 3);
}

#[test]
fn strength_adds_before_weakness_multiplies_though_it_came_later() {
    let mut game = Game::default();
    game.add_passive(Hero, Weak);
    game.add_passive(Hero, Strength.with_stacks(5));
    cast(&mut game, Card::Strike, Brute);
    assert_eq!(50 - game[Brute].health, (7 + 5) * 3 / 4);
}

#[test]
fn a_one_turn_card_hook_covers_the_whole_enemy_phase() {
    let mut game = Game::default();
    (game[Brute].plan, game[Shaman].plan) = (vec![Move::Smash], vec![Move::Smash]);
    cast(&mut game, Card::Aegis, None);
    end_turn(&mut game);
    assert_eq!((game[Hero].health, &*held(&game, Hero)), (70 - 6 - 6, ""));
    end_turn(&mut game);
    assert_eq!(game[Hero].health, 58 - 10 - 10);
}

#[test]
fn host_source_and_attacker_stay_apart() {
    let mut game = Game::default();
    (game[Shaman].health, game[Shaman].plan) = (10, vec![Move::Entwine]);
    end_turn(&mut game);
    game[Brute].armor = 3;
    cast(&mut game, Card::Strike, Brute);
    assert_eq!([Hero, Brute, Shaman].map(|who| game[who].health), [70 - 2, 50 - 4, 10 + 4]);
    assert_eq!(applier(&game, Brute), Some(Shaman));

    game.attack(Hero, Shaman, 99);
    cast(&mut game, Card::Strike, Brute);
    assert_eq!([Hero, Brute, Shaman].map(|who| game[who].health), [66, 39, 0]);
    assert_eq!(applier(&game, Brute), None);
}

#[test]
fn damage_from_a_status_reports_the_health_lost_after_hooks_armor_and_what_was_left() {
    let mut game = Game::default();
    game.add_passive(Brute, Poison.with_stacks(20));
    game.add_passive(Brute, Blur);
    (game[Brute].health, game[Brute].armor) = (9, 3);
    cast(&mut game, Card::Catalyst, Brute);
    cast(&mut game, Card::Catalyst, Brute);
    let losses = game.take_news().into_iter().filter(|line| line.contains("loses"));
    assert_eq!(
        Vec::from_iter(losses),
        ["Brute loses 7 health to Poison (3 blocked).", "Brute loses 2 health to Poison."]
    );
}
