//! Fighters and what they can do.

use crate::status::Status;
use effect_core::DispelOrder;

/// A fighter as it enters the battle.
#[derive(Clone, Debug, Default)]
pub struct Fighter {
    /// Its name in the report.
    pub name: String,
    /// The health that it starts with, and cannot be healed past.
    pub max_health: u32,
    /// Its attack before statuses.
    pub attack: u16,
    /// Its defense before statuses.
    pub defense: u16,
    /// The health that it regains at the end of a normal turn.
    pub health_regen: u32,
    /// The energy that it gains at the end of a normal turn. It starts with none.
    pub energy_regen: u32,
    /// Used in every normal turn, before the action, at no cost.
    pub passives: Vec<Skill>,
    /// Used in rotation. While it cannot use the next one, it makes a basic attack.
    pub skills: Vec<Skill>,
}

impl Fighter {
    pub(crate) fn statuses(&self) -> impl Iterator<Item = &Status> {
        let actions = self.passives.iter().chain(&self.skills).flat_map(|skill| &skill.actions);
        actions.filter_map(|action| match action {
            Action::ApplyStatus(_, status) => Some(status),
            _ => None,
        })
    }
}

/// A named list of actions.
#[derive(Clone, Debug)]
pub struct Skill {
    pub(crate) name: String,
    pub(crate) cost: u32,
    pub(crate) actions: Vec<Action>,
}

impl Skill {
    /// A skill that costs `cost` energy.
    pub fn new(name: &str, cost: u32, actions: impl Into<Vec<Action>>) -> Self {
        Skill { name: name.to_owned(), cost, actions: actions.into() }
    }
}

/// One step of a skill.
#[derive(Clone, Debug)]
pub enum Action {
    /// Strikes the opponent for attack less defense, and at least 1.
    Attack,
    /// Applies a status.
    ApplyStatus(Target, Status),
    /// Removes up to this many removable statuses, in this order.
    RemoveStatus(Target, Cleanse, usize, DispelOrder),
}

/// Who an action is aimed at.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// The fighter who acts.
    Myself,
    /// The other one.
    Opponent,
}

/// Which statuses a removal may take.
#[derive(Clone, Copy, Debug)]
pub enum Cleanse {
    /// Only buffs.
    Buffs,
    /// Only debuffs.
    Debuffs,
    /// Both.
    All,
}
