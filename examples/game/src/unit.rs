//! The characters.

use crate::{Agent, Animator, Speed};
use effect_vfx::{Color, Point};
use serde::{Deserialize, Serialize};

/// An index into [`Game::units`](crate::Game::units). Players come first.
pub type UnitId = usize;

/// Who a unit is. All that never changes about it follows from this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// The first player.
    Hero,
    /// The second player.
    Ally,
    /// A slow monster that shrugs off half of each stun.
    Brute,
    /// A quick, frail monster.
    Imp,
}

impl Role {
    /// Whether inputs drive it, and not the AI.
    pub fn is_player(self) -> bool {
        matches!(self, Role::Hero | Role::Ally)
    }

    /// Its health when it spawns.
    pub fn full_health(self) -> u32 {
        if self == Role::Imp { 30 } else { 100 }
    }

    /// The health that its swing takes.
    pub fn damage(self) -> u32 {
        if self.is_player() { 15 } else { 10 }
    }

    /// Its speed under no effect.
    pub fn base_speed(self) -> Speed {
        Speed(match self {
            Role::Hero | Role::Ally => 8.0,
            Role::Brute => 4.0,
            Role::Imp => 6.0,
        })
    }

    /// Where it spawns.
    pub fn home(self) -> Point {
        match self {
            Role::Hero => Point::new(-14.0, 0.0),
            Role::Ally => Point::new(-14.0, 2.0),
            Role::Brute => Point::new(12.0, -1.0),
            Role::Imp => Point::new(12.0, 1.0),
        }
    }

    /// The colour in which it is shown.
    pub fn color(self) -> Color {
        match self {
            Role::Hero => Color::rgb(90, 190, 255),
            Role::Ally => Color::rgb(110, 230, 140),
            Role::Brute => Color::rgb(255, 100, 90),
            Role::Imp => Color::rgb(230, 130, 255),
        }
    }
}

/// A character. It has no flag or timer for any effect: the table knows all that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// Who it is.
    pub role: Role,
    /// Its body.
    pub agent: Agent,
    /// Its animation.
    pub animator: Animator,
    /// It dies at 0.
    pub health: u32,
    /// Ticks until it may act again. A plain timer that takes nothing over needs no effect.
    pub cooldown: u8,
}

impl Unit {
    pub(crate) fn new(role: Role) -> Self {
        let (agent, health) = (Agent::at(role.home()), role.full_health());
        Unit { role, agent, animator: Animator::default(), health, cooldown: 0 }
    }
}
