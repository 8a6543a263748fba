//! Scripted battles.

mod applying;
mod control;
mod hooks;
mod saving;
mod terminal;
mod turns;

use cards::Who::Hero;
use cards::{Card, Command, Game, Who};
use effect_core::prelude::*;

/// Plays a card that the hero need not hold or pay for.
fn cast(game: &mut Game, card: Card, target: impl Into<Option<Who>>) {
    game.hand.insert(0, card);
    game.energy += game.cost(card);
    game.perform(Command::Play(1, target.into())).unwrap();
}

fn end_turn(game: &mut Game) {
    game.perform(Command::End).unwrap();
}

/// A unit's effects, oldest first: `Poison 3, Weak 1`.
fn held(game: &Game, who: Who) -> String {
    let effects = game.effects.on(who).iter();
    Vec::from_iter(effects.map(|it| format!("{} {}", it.title(), it.stacks()))).join(", ")
}

/// Who applied a unit's oldest effect.
fn applier(game: &Game, who: Who) -> Option<Who> {
    game.effects.on(who).iter().next()?.source()
}

fn log(game: &mut Game) -> Vec<Happened> {
    game.effects.drain_events().map(|entry| entry.what).collect()
}

/// A battle in which the hero has room to heal.
fn wounded() -> Game {
    let mut game = Game::default();
    game[Hero].health = 50;
    game
}
