//! What enemies do.

use crate::buffs::{Blur, Bramble, Strength, Ward};
use crate::debuffs::{Dazed, Frail, Fuse, Poison, Tangled, Vulnerable};
use crate::game::Who::{Brute, Hero};
use crate::game::{Game, Who};
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

/// An enemy's action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    /// A plain attack.
    Smash,
    /// An attack that leaves the hero open.
    Maul,
    /// An attack that makes cards dearer.
    Stomp,
    /// Grows stronger.
    Roar,
    /// Guards the Brute with brambles.
    Entwine,
    /// Poisons.
    Spit,
    /// Lights a fuse.
    Kindle,
    /// Spoils the draw and armor.
    Befuddle,
    /// Guards itself.
    Fade,
}

impl Move {
    fn damage(self) -> Option<u16> {
        match self {
            Move::Smash => Some(10),
            Move::Maul | Move::Stomp => Some(9),
            _ => None,
        }
    }

    pub(crate) fn intent(self, game: &Game, enemy: Who) -> String {
        let effect = match self {
            Move::Smash => None,
            Move::Maul => Some("apply 2 Vulnerable"),
            Move::Stomp => Some("apply 1 Tangled"),
            Move::Roar => Some("gain 4 Strength"),
            Move::Entwine => Some("give the Brute 2 Bramble"),
            Move::Spit => Some("apply 3 Poison"),
            Move::Kindle => Some("apply 2 Fuse"),
            Move::Befuddle => Some("apply 1 Dazed and 2 Frail"),
            Move::Fade => Some("gain 2 Blur and 1 Ward"),
        };
        let attack = self.damage().map(|base| format!("deal {}", game.power(enemy, base)));
        Vec::from_iter(attack.as_deref().into_iter().chain(effect)).join(", ")
    }

    pub(crate) fn resolve(self, game: &mut Game, enemy: Who) {
        if let Some(base) = self.damage() {
            game.attack(enemy, Hero, base);
        }
        match self {
            Move::Smash => return,
            Move::Maul => game.add_passive(Hero, Vulnerable.with_stacks(2).with_source(enemy)),
            Move::Stomp => game.add_passive(Hero, Tangled.with_source(enemy)),
            Move::Roar => game.add_passive(enemy, Strength.with_stacks(4)),
            Move::Entwine => game.add_passive(Brute, Bramble.with_stacks(2).with_source(enemy)),
            Move::Spit => game.add_passive(Hero, Poison.with_stacks(3).with_source(enemy)),
            Move::Kindle => game.add_passive(Hero, Fuse.with_stacks(2).with_source(enemy)),
            Move::Befuddle => {
                game.add_passive(Hero, Dazed.with_source(enemy));
                game.add_passive(Hero, Frail.with_stacks(2).with_source(enemy))
            }
            Move::Fade => {
                game.add_passive(enemy, Blur.with_stacks(2));
                game.add_passive(enemy, Ward)
            }
        };
    }
}
