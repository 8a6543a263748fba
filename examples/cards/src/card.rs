//! The hero's cards.

use crate::buffs::{Bargain, Cruelty, Habit, Resolve, Ritual, Strength, Venomous, Ward};
use crate::card_hooks::{Aegis, Foresight, Momentum};
use crate::debuffs::{Exposed, Meek, Poison, Shock, Silence, Vulnerable, Weak};
use crate::game::Who::Hero;
use crate::game::{Game, Who};
use crate::rules::{Buff, Debuff, Moment};
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

macro_rules! cards {
    ($($card:ident: $copies:literal, $cost:literal, $aimed:literal, $text:literal;)*) => {
        /// A card.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Card {
            $(#[doc = $text] $card,)*
        }

        impl Card {
            pub(crate) fn deck() -> Vec<Card> {
                [$(&[Card::$card; $copies][..]),*].concat()
            }

            pub(crate) fn face(self) -> Face {
                match self {
                    $(Card::$card => Face { cost: $cost, aimed: $aimed, text: $text },)*
                }
            }
        }
    };
}

pub(crate) struct Face {
    pub(crate) cost: u32,
    /// It is played on an enemy.
    pub(crate) aimed: bool,
    pub(crate) text: &'static str,
}

// Copies in the deck, cost, whether it is aimed, and text.
cards! {
    Strike: 5, 1, true, "Deal 7.";
    Bash: 2, 2, true, "Deal 9. Apply 2 Vulnerable.";
    Trip: 1, 0, true, "Deal 3. Apply 2 Weak.";
    Jolt: 2, 0, true, "Apply 1 Shock.";
    Venom: 2, 1, true, "Apply 4 Poison.";
    Plague: 1, 2, true, "Set an enemy's Poison to exactly 8.";
    Catalyst: 1, 0, true, "An enemy's Poison strikes now, and loses no stack.";
    Contagion: 1, 1, true, "Copy an enemy's Poison to the other enemy.";
    Daunt: 1, 1, true, "Apply 2 Meek and 2 Exposed.";
    Hush: 1, 1, true, "Apply 2 Silence.";
    Pilfer: 1, 1, true, "Steal an enemy's newest buff.";
    Defend: 3, 1, false, "Gain 7 armor.";
    Cleanse: 2, 1, false, "Remove your 2 newest debuffs.";
    Salve: 1, 1, false, "Lose 2 Poison. Gain 4 Regrowth.";
    Flex: 1, 1, false, "Gain 2 Strength.";
    Envenom: 1, 1, false, "Gain 2 Venomous and 2 Cruelty.";
    Brace: 1, 1, false, "Gain 1 Ward and 1 Resolve.";
    Plate: 1, 1, false, "Your Plating becomes 3.";
    Routine: 1, 1, false, "Gain 1 Alert and 2 Thrifty.";
    Pact: 2, 0, false, "Gain 2 Bargain.";
    Aegis: 1, 1, false, "Until your next turn, take 4 less from everything.";
    Momentum: 1, 1, false, "This turn, cards cost half, rounded down.";
    Foresight: 1, 0, false, "Next turn, draw half as many cards again.";
}

impl Card {
    pub(crate) fn resolve(self, game: &mut Game, enemy: Who) {
        let poison = game.effects.on(enemy).first::<Poison>().map(|poison| poison.id());
        match self {
            Card::Strike => game.attack(Hero, enemy, 7),
            Card::Bash => {
                game.attack(Hero, enemy, 9);
                game.add_passive(enemy, Vulnerable.with_stacks(2).with_source(Hero));
            }
            Card::Trip => {
                game.attack(Hero, enemy, 3);
                game.add_passive(enemy, Weak.with_stacks(2).with_source(Hero));
            }
            Card::Jolt => _ = game.add_passive(enemy, Shock.with_source(Hero)),
            Card::Venom => _ = game.add_passive(enemy, Poison.with_stacks(4).with_source(Hero)),
            Card::Plague => _ = game.set_effect_stacks(enemy, Poison.with_source(Hero), 8),
            Card::Catalyst => {
                if let Some(mut poison) = poison.and_then(|id| game.effect_mut(id)) {
                    poison.retrigger();
                }
            }
            Card::Contagion => {
                if let (Some(id), Some(other)) = (poison, game.enemies().find(|&it| it != enemy)) {
                    game.copy_effect(id, other);
                }
            }
            Card::Daunt => {
                game.add_passive(enemy, Meek.with_stacks(2).with_source(Hero));
                game.add_passive(enemy, Exposed.with_stacks(2).with_source(Hero));
            }
            Card::Hush => _ = game.add_passive(enemy, Silence.with_stacks(2).with_source(Hero)),
            Card::Pilfer => {
                if let Some(id) = game.effects.on(enemy).matching::<Buff>().last().map(|it| it.id())
                {
                    game.move_effect(id, Hero);
                }
            }
            Card::Defend => game.gain_armor(Hero, 7),
            Card::Cleanse => _ = game.dispel_effects::<Debuff>(Hero, 2, DispelOrder::Newest),
            Card::Salve => {
                let left = game.effects.on(Hero).stacks::<Poison>().saturating_sub(2);
                game.set_effect_stacks(Hero, Poison, left);
                game.add_passive(Hero, Ritual::regrowth().with_stacks(4));
            }
            Card::Flex => _ = game.add_passive(Hero, Strength.with_stacks(2)),
            Card::Envenom => {
                game.add_passive(Hero, Venomous.with_stacks(2));
                game.add_passive(Hero, Cruelty.with_stacks(2));
            }
            Card::Brace => {
                game.add_passive(Hero, Ward);
                game.add_passive(Hero, Resolve);
            }
            Card::Plate => _ = game.add_passive(Hero, Ritual::plating().with_stacks(3)),
            Card::Routine => {
                game.add_passive(Hero, Habit::at(Moment::Draw));
                game.add_passive(Hero, Habit::at(Moment::Discard).with_stacks(2));
            }
            Card::Pact => _ = game.add_passive(Hero, Bargain.with_stacks(2)),
            Card::Aegis => _ = game.add_passive(Hero, Aegis),
            Card::Momentum => _ = game.add_passive(Hero, Momentum),
            Card::Foresight => _ = game.add_passive(Hero, Foresight),
        }
    }
}
