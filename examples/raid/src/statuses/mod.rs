//! The behaviours. A struct is what a template may write under `fields`.
//!
//! These reach the engine only through [`Services`](crate::Services).

mod expiry;
mod health;
mod links;
mod motion;

use effect_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Raid;
pub(crate) use links::gift_of;

/// No behaviour of its own: for statuses that are all tags, immunities or suppression.
#[derive(Clone, Serialize, Deserialize)]
struct Plain {}

#[effect(passive, world = Raid)]
impl Plain {}

/// Whether `facing` is within a quarter turn of `bearing`.
fn looks_along(facing: f32, bearing: f32) -> bool {
    ((facing - bearing).rem_euclid(360.0) - 180.0).abs() > 90.0
}
