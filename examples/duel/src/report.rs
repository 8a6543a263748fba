//! The battle result, as it is written to JSON.

use crate::battle::{Battle, Side};
use crate::effects::{Removable, Utility};
use effect_core::StackingMode;
use effect_core::prelude::*;
use serde::Serialize;

/// All that a client needs to replay a battle.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BattleResult {
    /// The fighters' names. Everywhere else a fighter is an index into this.
    pub fighters: [String; 2],
    /// Who won, unless the turns ran out.
    pub winner: Option<Side>,
    /// Each turn in order.
    pub turns: Vec<Turn>,
}

/// One fighter's turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Turn {
    /// Counts from 1.
    pub number: usize,
    /// Whose turn it is.
    pub fighter: Side,
    /// A skipped turn has no damage over time, passives, action or regeneration.
    pub skipped: bool,
    /// Damage over time, then passives, then the action.
    pub events: Vec<Event>,
    /// What followed the action.
    pub turn_end: TurnEnd,
}

/// The end of a turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TurnEnd {
    /// Regeneration, then expiries.
    pub events: Vec<Event>,
    /// Both fighters, after those events.
    pub snapshot: [FighterState; 2],
}

/// A fighter in a snapshot.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FighterState {
    /// Health left.
    pub health: u32,
    /// Energy stored.
    pub energy: u32,
    /// Attack, with statuses counted.
    pub attack: u32,
    /// Defense, with statuses counted.
    pub defense: u32,
    /// Its statuses, oldest first.
    pub statuses: Vec<StatusState>,
}

/// One instance of a status in a snapshot.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StatusState {
    /// Names this instance alone, and is the same in every run: `Magic_Barrier_3`.
    pub id: String,
    /// The configured name.
    pub name: String,
    /// `StatsUp`, `Utility`, `AttackModifier`, `StatsDown`, `Control` or `DOT`.
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// Who applied it.
    pub source: Option<Side>,
    /// Its holder's turn ends until it expires.
    pub remaining_duration: Option<u32>,
    /// `replace` or `stack`: the policy that its group has established.
    pub stack_policy: &'static str,
    /// The cap of a group that stacks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_stacks: Option<u32>,
    /// Whether a skill can remove it.
    pub removable: bool,
    /// What a shield can still absorb.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shield: Option<u32>,
}

impl StatusState {
    pub(crate) fn of(status: Instance<Battle>) -> Self {
        let replaces = status.stacking().mode() == StackingMode::Replace;
        StatusState {
            id: status.label(),
            name: status.title().to_owned(),
            kind: status.name(),
            source: status.source(),
            remaining_duration: status.remaining_turns(),
            stack_policy: if replaces { "replace" } else { "stack" },
            max_stacks: status.stacking().cap(),
            removable: status.is::<Removable>(),
            shield: status.get::<Utility>().map(|utility| utility.shield),
        }
    }
}

/// Something that happened. An `id` is that of a [`StatusState`], and a `cause` is an id, the name
/// of a skill, or `regeneration`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields mean the same in every variant")]
pub enum Event {
    /// The fighter whose turn it is used a passive, a skill or its basic attack.
    UseSkill { name: String },
    /// Health was lost, after shields.
    Damage { target: Side, amount: u32, cause: String },
    /// A shield took damage.
    Absorb { target: Side, id: String, amount: u32 },
    /// Health was regained.
    Heal { target: Side, amount: u32, cause: String },
    /// Energy was gained.
    GainEnergy { target: Side, amount: u32 },
    /// An instance began.
    ApplyStatus { target: Side, id: String },
    /// An application was turned away.
    RejectStatus { target: Side, name: String, reason: String },
    /// An instance ended.
    RemoveStatus { target: Side, id: String, reason: Reason },
}

/// Why a status ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// Its duration ran out.
    DurationExpired,
    /// It was a shield, and is used up.
    Depleted,
    /// Another of its name took its place.
    Replaced,
    /// A skill removed it.
    Removed,
}

impl Event {
    pub(crate) fn of(entry: LogEntry<Side>) -> Option<Event> {
        let target = entry.entity;
        Some(match entry.what {
            Happened::Started => Event::ApplyStatus { target, id: entry.label()? },
            Happened::Refused(why) => {
                Event::RejectStatus { target, name: entry.title().into(), reason: why.to_string() }
            }
            Happened::Ended(why) => {
                let reason = match why {
                    End::Expired => Reason::DurationExpired,
                    End::Finished => Reason::Depleted,
                    End::Replaced => Reason::Replaced,
                    _ => Reason::Removed,
                };
                Event::RemoveStatus { target, id: entry.label()?, reason }
            }
            _ => return None,
        })
    }
}
