//! A card game whose statuses and lasting cards are effects.
//!
//! The game keeps health, armor and piles of cards. Every stack, timer, applier and hook order is
//! the table's. Start with `buffs.rs` and `debuffs.rs`; `game.rs` has the turn end that can wait.

#![forbid(unsafe_code)]

mod bot;
mod buffs;
mod card;
mod card_hooks;
mod combat;
mod command;
mod debuffs;
mod enemy;
mod game;
mod news;
mod rules;
mod save;
mod terminal;
mod view;

pub use bot::suggest;
pub use buffs::{
    Bargain, Blur, Bramble, Cruelty, Gift, Habit, Resolve, Ritual, Strength, Venomous, Ward,
};
pub use card::Card;
pub use card_hooks::{Aegis, Foresight, Momentum};
pub use command::{Answer, Command, Mistake};
pub use debuffs::{
    Dazed, Exposed, Frail, Fuse, Meek, Poison, Shock, Silence, Tangled, Vulnerable, Weak,
};
pub use enemy::Move;
pub use game::{Game, Outcome, Unit, Who};
pub use rules::Moment;
pub use terminal::{Player, play};
