//! A character's animation, as a state machine.

use serde::{Deserialize, Serialize};

/// A state of the body. A one-shot moves on by itself; a sticky one stays until told otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pose {
    /// Standing or walking.
    #[default]
    Idle,
    /// One-shot.
    DodgeRoll,
    /// One-shot.
    Flinch,
    /// One-shot.
    GrowBig,
    /// One-shot, which leads to `GetUp`.
    Fall,
    /// One-shot.
    GetUp,
    /// Sticky, until `TeleportAppear` is played.
    TeleportAway,
    /// One-shot.
    TeleportAppear,
    /// Sticky.
    Eating,
    /// Sticky.
    Death,
    /// A loop, while `set_electrocuted` is on.
    Electrocuted,
    /// Sticky: where the `Electrocuted` loop comes out.
    Singed,
}

impl Pose {
    /// For a one-shot: its length in ticks, and what follows it.
    fn one_shot(self) -> Option<(u8, Pose)> {
        match self {
            Pose::DodgeRoll | Pose::GrowBig => Some((12, Pose::Idle)),
            Pose::Flinch | Pose::GetUp | Pose::TeleportAppear => Some((8, Pose::Idle)),
            Pose::Fall => Some((8, Pose::GetUp)),
            Pose::Idle | Pose::Electrocuted => None,
            Pose::TeleportAway | Pose::Eating | Pose::Death | Pose::Singed => None,
        }
    }
}

/// The pose of the body, with an attack layer over it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Animator {
    pose: Pose,
    age: u8,
    attack_left: u8,
    /// Whether it is drawn see-through. Turning this off needs no reset.
    pub ghost_form: bool,
}

impl Animator {
    /// The state of the body.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Whether the attack layer is playing.
    pub fn is_attacking(&self) -> bool {
        self.attack_left > 0
    }

    /// Starts a pose from its beginning.
    pub fn play(&mut self, pose: Pose) {
        (self.pose, self.age) = (pose, 0);
    }

    /// RESET: back to `Idle` from anywhere.
    pub fn reset(&mut self) {
        self.play(Pose::Idle);
    }

    /// Enters the loop, or leaves it for a sticky pose that still needs a [`reset`](Self::reset).
    pub fn set_electrocuted(&mut self, on: bool) {
        if on {
            self.play(Pose::Electrocuted);
        } else if self.pose == Pose::Electrocuted {
            self.play(Pose::Singed);
        }
    }

    /// Plays the attack layer, which clears itself.
    pub fn attack(&mut self) {
        self.attack_left = 10;
    }

    /// Advances by one tick.
    pub fn step(&mut self) {
        self.attack_left = self.attack_left.saturating_sub(1);
        if let Some((length, next)) = self.pose.one_shot() {
            self.age = self.age.saturating_add(1);
            if self.age >= length {
                self.play(next);
            }
        }
    }
}
