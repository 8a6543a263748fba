//! All that the engine and the statuses know of each other.

use effect_core::prelude::*;
use effect_vfx::{Element, Point};

use crate::{Hit, Raid, UnitId};

/// What a status may ask of the engine. No method knows which status is asking.
pub trait Services {
    /// Where the unit stands.
    fn position(&self, unit: UnitId) -> Point;
    /// Where it is drawn, `alpha` of the way through its last move.
    fn drawn_position(&self, unit: UnitId, alpha: f32) -> Point;
    /// Where it looks, in degrees clockwise from north.
    fn facing(&self, unit: UnitId) -> f32;
    /// Whether it has any health.
    fn is_alive(&self, unit: UnitId) -> bool;
    /// Whether it has all its health.
    fn is_unhurt(&self, unit: UnitId) -> bool;
    /// Whether it walked of its own will in the last step.
    fn is_moving(&self, unit: UnitId) -> bool;
    /// The living units of its side within `radius`, itself included.
    fn allies_near(&self, unit: UnitId, radius: f32) -> Vec<UnitId>;

    /// Deals damage, unless the unit is dead or invincible. `cause` is for the log.
    fn hurt(&mut self, unit: UnitId, amount: u32, element: Element, cause: &str);
    /// Restores health to a living unit.
    fn heal(&mut self, unit: UnitId, amount: u32);
    /// Sets off a hit on the unit, or around it if the hit has a shape.
    fn strike(&mut self, unit: UnitId, hit: &Hit, cause: &str);

    /// Sets the velocity at which [`carry`](Self::carry) moves the unit.
    fn set_course(&mut self, unit: UnitId, velocity: Point);
    /// Moves a living unit along its course for `seconds`, as far as the wall.
    fn carry(&mut self, unit: UnitId, seconds: f32);
    /// Holds the unit above the ground.
    fn lift(&mut self, unit: UnitId, height: f32);
    /// Turns the unit.
    fn face(&mut self, unit: UnitId, facing: f32);

    /// Looks a status up. If a reload has taken it away, the log says so.
    fn template(&mut self, status: &EffectRef) -> Option<Template<Raid>>;
}

/// A status that helps its holder.
#[tag]
pub struct Buff;

/// A status that harms its holder.
#[tag]
pub struct Debuff;

/// Its holder takes no damage.
#[tag]
pub(crate) struct Invincible;

/// A push that a unit can be made immune to.
#[tag]
pub(crate) struct Knockback;

/// The group of speed boosts, of which a unit has one at a time.
#[tag]
pub(crate) struct Haste;

/// Units a second at which a unit walks.
#[derive(Stat)]
pub(crate) struct Speed(pub(crate) f32);

/// Damage on its way to a unit.
#[derive(Stat)]
pub(crate) struct DamageTaken {
    pub(crate) amount: f32,
    pub(crate) element: Element,
}

/// Raised on a unit that damage is about to kill.
#[derive(EffectEvent)]
pub(crate) struct Lethal {
    /// Leaves it with 1 health.
    pub(crate) survived: bool,
}

/// What its statuses ask of a player. Bots play by it, so they can play statuses that they have
/// never met.
#[derive(Clone, Copy, Default, Stat)]
pub(crate) struct Advice {
    pub(crate) hold_still: bool,
    pub(crate) spread_out: bool,
    /// The whole party should come to this player.
    pub(crate) gather: bool,
    pub(crate) away_from: Option<UnitId>,
    /// Look this many degrees off the bearing to a unit.
    pub(crate) face: Option<(UnitId, f32)>,
}
