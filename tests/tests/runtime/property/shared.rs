//! What the world with integer keys and the world with other keys have in common.

use super::script::{MAX_ENTITIES, Subject};
use effect_core::prelude::*;
use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};

#[tag]
pub struct Tag0;
#[tag(implies(Tag0, Frozen))]
pub struct Tag1;
#[tag]
pub struct Tag2;
#[tag]
pub struct Tag3;
#[tag]
pub struct Tag4;
#[tag]
pub struct Tag5;

#[tag]
pub trait Valued {
    fn value(&self) -> u64;
    fn bump(&mut self);
}

#[derive(EffectEvent)]
pub struct Hit(pub u64);

#[derive(Stat)]
pub struct Might(pub u64);

#[derive(Clone, Copy, Debug)]
pub enum Snapshot {
    Clone,
    CloneFrom,
    Json,
    Binary,
}

pub trait Table: Subject {
    fn record_events(&mut self);
    /// Carries on with a copy of the table.
    fn swap_for(&mut self, snapshot: Snapshot);
}

pub const LAYOUTS: u8 = 5;

/// An entity key, spread in one of the ways that games' keys are, or worse.
pub trait Keyed {
    fn new(index: usize, layout: u8) -> Self;
    fn index(self) -> usize;
}

impl Keyed for u64 {
    fn new(index: usize, layout: u8) -> u64 {
        let index = index as u64;
        let laps = [0, index % 8, index, index << 32, index % 2 * (u64::MAX >> 10)];
        index + MAX_ENTITIES as u64 * laps[usize::from(layout)]
    }

    fn index(self) -> usize {
        (self % MAX_ENTITIES as u64) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handle(usize, u8);

impl Keyed for Handle {
    fn new(index: usize, layout: u8) -> Handle {
        Handle(index, layout)
    }

    fn index(self) -> usize {
        self.0
    }
}

impl Hash for Handle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let index = self.0 as u64;
        match self.1 {
            0 => index.hash(state),
            1 => (index * 64).hash(state),
            2 => ((index << 32) | (index % 3)).hash(state),
            3 => ("unit", index.to_be_bytes()).hash(state),
            _ => (index % 2).hash(state),
        }
    }
}
