//! The encounter file: who fights, and what happens when.

use effect_core::prelude::*;
use effect_vfx::{Point, Problem, Waymark};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::checks::{Delay, FAR, outside, problem};
use crate::{Hit, Role};

/// The most players, and the most copies of one cast.
const MOST: u8 = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Encounter {
    pub(crate) name: String,
    /// From the middle of the floor to its wall.
    #[serde(deserialize_with = "radius")]
    pub(crate) radius: f32,
    #[serde(default)]
    pub(crate) seed: u64,
    pub(crate) time_limit: Delay,
    #[serde(default)]
    pub(crate) waymarks: Vec<Mark>,
    pub(crate) boss: Boss,
    #[serde(deserialize_with = "party")]
    pub(crate) party: Vec<Member>,
    #[serde(default)]
    pub(crate) sprint: Option<Ability>,
    #[serde(default)]
    pub(crate) brace: Option<Ability>,
    /// With none, the dead stay dead.
    #[serde(default)]
    pub(crate) revival: Option<Revival>,
    #[serde(default)]
    pub(crate) timeline: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Mark {
    pub(crate) mark: Waymark,
    #[serde(deserialize_with = "point")]
    pub(crate) at: Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Boss {
    pub(crate) name: String,
    #[serde(deserialize_with = "health")]
    pub(crate) health: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) role: Role,
    #[serde(deserialize_with = "health")]
    pub(crate) health: u32,
    /// Where it starts, and where its bot stands when nothing is happening.
    #[serde(deserialize_with = "point")]
    pub(crate) home: Point,
    /// Dealt to the boss each second.
    #[serde(default)]
    pub(crate) damage: u32,
    /// Given each second to the player who lacks the most.
    #[serde(default)]
    pub(crate) healing: u32,
    /// Its bot sees hits on the floor too late, and never stops or turns for a status.
    #[serde(default)]
    pub(crate) careless: bool,
}

/// A button that gives the player a status.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ability {
    pub(crate) status: EffectRef,
    #[serde(default)]
    pub(crate) cooldown: Delay,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Revival {
    pub(crate) after: Delay,
    #[serde(default)]
    pub(crate) apply: Vec<EffectRef>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    pub(crate) at: Delay,
    pub(crate) name: String,
    #[serde(rename = "do")]
    pub(crate) actions: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Action {
    /// The boss puts a hit on the floor.
    Cast {
        place: Place,
        /// Degrees, added to the aim if there is one.
        #[serde(default, deserialize_with = "degrees")]
        facing: f32,
        #[serde(deserialize_with = "floor_hit")]
        hit: Box<Hit>,
    },
    /// The boss gives a status.
    Inflict { status: EffectRef, on: Target },
    /// Units give themselves a status.
    Use { status: EffectRef, by: Target },
    /// Players are taken two by two, and the second gives the first a status.
    Pair { status: EffectRef, among: Target },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Place {
    Boss,
    AimedAt(Target),
    Under(Target),
    At(#[serde(deserialize_with = "point")] Point),
    Scattered(#[serde(deserialize_with = "count")] u8),
}

/// Only the living are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Target {
    Boss,
    Everyone,
    Tanks,
    Healers,
    Strikers,
    Random(#[serde(deserialize_with = "count")] u8),
}

/// Checks a value as it is read, so that the loader can give the line of what is wrong.
fn checked<'de, D, T, P>(from: D, check: impl FnOnce(&T) -> P) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
    P: IntoIterator<Item = Problem>,
{
    let value = T::deserialize(from)?;
    // The loader names the key itself, so a problem with the whole value has no path.
    let tell = |it: Problem| if it.path.is_empty() { it.message } else { it.to_string() };
    let found: Vec<_> = check(&value).into_iter().map(tell).collect();
    if found.is_empty() { Ok(value) } else { Err(D::Error::custom(found.join("; "))) }
}

fn radius<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    checked(from, |&radius| outside("", radius, 5.0..=FAR))
}

fn degrees<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    checked(from, |&degrees| outside("", degrees, -360.0..=360.0))
}

fn health<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    checked(from, |&health| problem(health == 0, "", "must be at least 1"))
}

fn count<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
    checked(from, |&count: &u8| outside("count", count.into(), 1.0..=MOST.into()))
}

fn point<'de, D: Deserializer<'de>>(from: D) -> Result<Point, D::Error> {
    checked(from, |at: &Point| {
        outside("x", at.x, -FAR..=FAR).into_iter().chain(outside("z", at.z, -FAR..=FAR))
    })
}

fn party<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Member>, D::Error> {
    checked(from, |party: &Vec<Member>| outside("players", party.len() as f32, 1.0..=MOST.into()))
}

fn floor_hit<'de, D: Deserializer<'de>>(from: D) -> Result<Box<Hit>, D::Error> {
    let hit = checked(from, |hit: &Hit| match hit.shape {
        Some(_) => hit.problems(),
        None => Vec::from_iter(problem(true, "", "a cast needs a `shape`")),
    });
    hit.map(Box::new)
}
