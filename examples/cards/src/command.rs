//! What a player can ask for, and why they may be told no.

use crate::card::Card;
use crate::game::Who;
use std::fmt::{self, Display};
use std::str::FromStr;

/// A move of the player's. It parses from, and displays as, what they would type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Plays the card with this number, from 1. With no target it goes to the first enemy.
    Play(usize, Option<Who>),
    /// Ends the turn.
    End,
    /// Answers the open choice.
    Choose(Answer),
}

/// The two sides of a bargain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Take 3 damage, and gain 2 Strength.
    Blood,
    /// Gain 4 armor.
    Guard,
}

impl FromStr for Command {
    type Err = Mistake;

    fn from_str(line: &str) -> Result<Self, Mistake> {
        let line = line.to_lowercase();
        let words: Vec<_> = line.split_whitespace().collect();
        let enemy = |word: &str| {
            let named =
                Who::ALL.into_iter().find(|who| who.name().to_lowercase().starts_with(word));
            named.ok_or_else(|| Mistake::NoSuchEnemy(word.to_owned()))
        };
        match words[..] {
            ["end" | "e"] => Ok(Command::End),
            ["blood"] => Ok(Command::Choose(Answer::Blood)),
            ["guard"] => Ok(Command::Choose(Answer::Guard)),
            _ => {
                let words = words.strip_prefix(&["play"]).unwrap_or(&words);
                let number = words.first().and_then(|word| word.parse().ok());
                match (number, words) {
                    (Some(number), [_]) => Ok(Command::Play(number, None)),
                    (Some(number), [_, word]) => Ok(Command::Play(number, Some(enemy(word)?))),
                    _ => Err(Mistake::Unknown),
                }
            }
        }
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Command::Play(number, None) => write!(f, "{number}"),
            Command::Play(number, Some(who)) => write!(f, "{number} {}", who.name().to_lowercase()),
            Command::End => f.write_str("end"),
            Command::Choose(Answer::Blood) => f.write_str("blood"),
            Command::Choose(Answer::Guard) => f.write_str("guard"),
        }
    }
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the messages below say what each means")]
pub enum Mistake {
    Unknown,
    NoSuchEnemy(String),
    NoSuchCard { hand: usize },
    TakesNoTarget(Card),
    BadTarget(Who),
    TooDear { card: Card, cost: u32, energy: u32 },
    ChooseFirst,
    NothingToChoose,
    Over,
}

impl Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => {
                write!(f, "That is no command. Type a card of your hand, `end` or `help`.")
            }
            Self::NoSuchEnemy(word) => write!(f, "{word:?} is no enemy. Try `brute` or `shaman`."),
            Self::NoSuchCard { hand: 0 } => write!(f, "Your hand is empty. Type `end`."),
            Self::NoSuchCard { hand } => write!(f, "Your cards are numbered 1 to {hand}."),
            Self::TakesNoTarget(card) => write!(f, "{card:?} takes no target."),
            Self::BadTarget(Who::Hero) => write!(f, "You cannot aim that at yourself."),
            Self::BadTarget(enemy) => write!(f, "The {enemy} has already fallen."),
            Self::TooDear { card, cost, energy } => {
                write!(f, "{card:?} costs {cost} energy, and you have {energy}.")
            }
            Self::ChooseFirst => write!(f, "Answer the bargain first: `blood` or `guard`."),
            Self::NothingToChoose => write!(f, "There is no bargain to answer."),
            Self::Over => write!(f, "The battle is over."),
        }
    }
}

impl std::error::Error for Mistake {}
