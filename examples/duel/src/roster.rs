//! The two fighters of the example. Between them they use every kind of status.

use crate::fighter::Action::{ApplyStatus, Attack, RemoveStatus};
use crate::fighter::Target::{Myself, Opponent};
use crate::fighter::{Cleanse, Fighter, Skill};
use crate::status::{Bonus, Kind, Status};
use effect_core::DispelOrder;

/// Weakens, shields, stuns and cleanses.
pub fn cow() -> Fighter {
    let cowed = Status::new("Attack Down", Kind::StatsDown(Bonus { attack: 50, defense: 0 }), 1);
    let barrier = Status::new("Magic Barrier", Kind::Shield(12), 3);
    let stun = Status::new("Stun", Kind::SkipTurn, 1);
    let fury = Status::new("Fury", Kind::StatsUp(Bonus { attack: 50, defense: 25 }), 3);
    Fighter {
        name: "Cow".into(),
        max_health: 130,
        attack: 16,
        defense: 4,
        health_regen: 2,
        energy_regen: 10,
        passives: Vec::new(),
        skills: vec![
            Skill::new("Bellow", 0, [ApplyStatus(Opponent, cowed), Attack]),
            Skill::new("Thick Hide", 10, [ApplyStatus(Myself, barrier)]),
            Skill::new("Headbutt", 10, [Attack, ApplyStatus(Opponent, stun)]),
            Skill::new("See Red", 10, [ApplyStatus(Myself, fury), Attack]),
            Skill::new(
                "Chew the Cud",
                10,
                [
                    RemoveStatus(Myself, Cleanse::Debuffs, 2, DispelOrder::Newest),
                    RemoveStatus(Opponent, Cleanse::Buffs, 1, DispelOrder::Oldest),
                ],
            ),
        ],
    }
}

/// Bleeds its opponent, bites twice and drinks.
pub fn dog() -> Fighter {
    let bleed = Status::new("Bleed", Kind::Dot(2), 4).stacking(2);
    let rabies = Status::new("Rabies", Kind::Dot(3), 5).unremovable();
    let frenzy = Status::new("Frenzy", Kind::DoubleAttack, 2);
    let thirst = Status::new("Thirst", Kind::Lifesteal(50), 6);
    let rattled = Status::new("Rattled", Kind::SkipSkill, 1);
    Fighter {
        name: "Dog".into(),
        max_health: 90,
        attack: 14,
        defense: 3,
        health_regen: 1,
        energy_regen: 10,
        passives: vec![Skill::new("Sharp Teeth", 0, [ApplyStatus(Opponent, bleed)])],
        skills: vec![
            Skill::new("Foul Bite", 0, [Attack, ApplyStatus(Opponent, rabies)]),
            Skill::new(
                "Go Wild",
                10,
                [ApplyStatus(Myself, frenzy), ApplyStatus(Myself, thirst), Attack],
            ),
            Skill::new("Snarl", 20, [ApplyStatus(Opponent, rattled), Attack]),
        ],
    }
}
