//! The tags, events and stats through which statuses and cards reach the game.
//!
//! Hooks of statuses and of cards share one order: smaller priorities first.

use crate::game::Who;
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

/// What has a count of stacks. The hook of a card is an effect, but no status.
#[tag]
pub(crate) struct Status;

#[tag(implies(Status))]
pub(crate) struct Buff;

#[tag(implies(Status))]
pub(crate) struct Debuff;

// Statuses run down by losing stacks, so a merge has no timer to touch.
pub(crate) const ADDITIVE: Stacking = Stacking::merge(StackRule::Add, TimerRule::Keep);
pub(crate) const MAX: Stacking = Stacking::merge(StackRule::Max, TimerRule::Keep);
pub(crate) const REPLACE: Stacking = Stacking::merge(StackRule::Set, TimerRule::Keep);

/// The damage of an attack as it leaves the attacker.
#[derive(Stat)]
pub(crate) struct Power(pub(crate) Amount);

/// Raised on a target before armor. Damage from a status has no attacker.
#[derive(EffectEvent)]
pub(crate) struct Damage {
    pub(crate) amount: u32,
    pub(crate) attacker: Option<Who>,
}

/// Raised on the target of an attack that took health.
#[derive(EffectEvent)]
pub(crate) struct Wounded {
    pub(crate) attacker: Who,
    /// After hooks and armor, and no more than there was.
    pub(crate) lost: u32,
}

/// The energy that a card takes. It is also raised to show the hand, so its hooks only change it.
#[derive(EffectEvent)]
pub(crate) struct Cost(pub(crate) u32);

/// How many cards a turn begins with.
#[derive(EffectEvent)]
pub(crate) struct DrawCount(pub(crate) u32);

#[derive(EffectEvent)]
pub(crate) struct ArmorGain(pub(crate) u32);

/// A timing other than a turn's start or end, which are periods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EffectEvent, Serialize, Deserialize)]
pub enum Moment {
    /// Before the first turn, on every unit.
    BattleStart,
    /// After the hero has drawn.
    Draw,
    /// After the hero has discarded at least one card.
    Discard,
    /// Once the battle is decided, on every unit that stands.
    BattleEnd,
}

/// Keeps statuses off the fallen.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Defeated;

#[effect(passive, world = crate::Game, immune(Status))]
impl Defeated {}
