//! Statuses as a designer configures them, and how each becomes an effect.

use crate::battle::{Battle, Side};
use crate::effects::{
    AttackModifier, Cleansable, Control, Dot, Purgeable, SkipsSkill, SkipsTurn, StatsDown, StatsUp,
    Utility,
};
use effect_core::prelude::*;
use effect_core::{Configured, FromEntity};
use std::fmt::{self, Display};

/// A change of stats, in percent of their base.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bonus {
    /// The change of attack.
    pub attack: u16,
    /// The change of defense.
    pub defense: u16,
}

/// What a status does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A buff that raises stats.
    StatsUp(Bonus),
    /// A buff that absorbs this much damage.
    Shield(u32),
    /// A buff that heals this percentage of the health that an attack takes.
    Lifesteal(u16),
    /// A buff that makes each attack strike twice.
    DoubleAttack,
    /// A debuff that lowers stats.
    StatsDown(Bonus),
    /// A debuff that takes the whole turn away.
    SkipTurn,
    /// A debuff that leaves only the basic attack.
    SkipSkill,
    /// A debuff that deals this much damage as each of its holder's normal turns starts.
    Dot(u32),
}

/// What a second status of the same name does. The first one's policy holds while any is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackPolicy {
    /// It takes the place of those that are there.
    Replace,
    /// It runs beside them on its own timer, and is rejected once there are `max_stacks`.
    Stack {
        /// The most instances that one fighter can hold.
        max_stacks: u32,
    },
}

/// A status that a skill can apply.
#[derive(Clone, Debug, PartialEq)]
pub struct Status {
    name: String,
    kind: Kind,
    duration: u32,
    policy: StackPolicy,
    removable: bool,
}

impl Status {
    /// A removable status that replaces its namesakes, and lasts `duration` of its holder's turns.
    pub fn new(name: &str, kind: Kind, duration: u32) -> Self {
        let name = name.trim().to_owned();
        Status { name, kind, duration, policy: StackPolicy::Replace, removable: true }
    }

    /// Lets up to `max_stacks` run side by side.
    pub fn stacking(self, max_stacks: u32) -> Self {
        Status { policy: StackPolicy::Stack { max_stacks }, ..self }
    }

    /// Puts it out of the reach of cleanses. It still expires.
    pub fn unremovable(self) -> Self {
        Status { removable: false, ..self }
    }

    pub(crate) fn apply(&self, battle: &mut Battle, from: Side, to: Side) {
        match self.kind {
            Kind::StatsUp(bonus) => battle.add_passive(to, self.dress(StatsUp(bonus), from)),
            Kind::StatsDown(bonus) => battle.add_passive(to, self.dress(StatsDown(bonus), from)),
            Kind::Shield(shield) => battle.add_passive(to, self.dress(Utility { shield }, from)),
            Kind::Dot(damage) => battle.add_passive(to, self.dress(Dot { damage }, from)),
            Kind::Lifesteal(percent) => {
                battle.add_passive(to, self.dress(AttackModifier::Lifesteal(percent), from))
            }
            Kind::DoubleAttack => {
                battle.add_passive(to, self.dress(AttackModifier::DoubleAttack, from))
            }
            Kind::SkipTurn => {
                battle.add_passive(to, self.dress(Control, from).with_tag::<SkipsTurn>())
            }
            Kind::SkipSkill => {
                battle.add_passive(to, self.dress(Control, from).with_tag::<SkipsSkill>())
            }
        };
    }

    /// The template is the name, so statuses of different names never meet.
    fn dress<A: Configure>(
        &self,
        effect: A,
        from: Side,
    ) -> Configured<A::Effect, FromEntity<Side>> {
        let effect = effect
            .with_template(&self.name)
            .with_duration(turns(self.duration))
            .with_source(from)
            .with_stacking(match self.policy {
                StackPolicy::Replace => Stacking::replace(),
                StackPolicy::Stack { max_stacks } => Stacking::separate().max(max_stacks),
            });
        match self.removable {
            true => effect,
            false => effect.without_tag::<Cleansable>().without_tag::<Purgeable>(),
        }
    }

    /// Checks one status of a battle against all of them.
    pub(crate) fn check(&self, all: &[&Status]) -> Result<(), StatusError> {
        let clashes = |other: &&Status| other.name == self.name && other.class() != self.class();
        let problem = if self.name.is_empty() {
            "its name is blank"
        } else if self.duration == 0 {
            "its duration must be at least 1"
        } else if self.policy == (StackPolicy::Stack { max_stacks: 0 }) {
            "its max_stacks must be at least 1"
        } else if all.iter().any(clashes) {
            "a status of another type has the same name"
        } else {
            return Ok(());
        };
        Err(StatusError { name: self.name.clone(), problem })
    }

    /// Instances match only within one class, so a name must keep to one.
    fn class(&self) -> std::any::TypeId {
        use std::any::TypeId;
        match self.kind {
            Kind::StatsUp(_) => TypeId::of::<StatsUp>(),
            Kind::StatsDown(_) => TypeId::of::<StatsDown>(),
            Kind::Shield(_) => TypeId::of::<Utility>(),
            Kind::Dot(_) => TypeId::of::<Dot>(),
            Kind::Lifesteal(_) | Kind::DoubleAttack => TypeId::of::<AttackModifier>(),
            Kind::SkipTurn | Kind::SkipSkill => TypeId::of::<Control>(),
        }
    }
}

/// A status that cannot be used as configured.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatusError {
    name: String,
    problem: &'static str,
}

impl Display for StatusError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "status {:?}: {}", self.name, self.problem)
    }
}

impl std::error::Error for StatusError {}
