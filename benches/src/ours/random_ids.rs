//! The battle with entity ids that are scattered over all 64 bits.

use crate::spec::{self, Kind, Unit};
use effect_core::prelude::*;

battle_only!();
world!(u64);
battle!();

/// An odd number and its inverse. Scrambling is reversible, so that the game needs no map of its
/// own and the figure shows the table's cost alone.
const SCRAMBLE: u64 = 0xbf58_476d_1ce4_e5b9;
const UNSCRAMBLE: u64 = 0x96de_1b17_3f11_9089;

impl Game {
    fn prepare(&mut self) {}

    fn key(index: usize) -> u64 {
        let fold = |bits: u64| bits ^ bits >> 32;
        fold(fold((index as u64).wrapping_mul(SCRAMBLE)).wrapping_mul(SCRAMBLE))
    }

    fn unit_mut(&mut self, key: u64) -> &mut Unit {
        let fold = |bits: u64| bits ^ bits >> 32;
        &mut self.units[fold(fold(key).wrapping_mul(UNSCRAMBLE)).wrapping_mul(UNSCRAMBLE) as usize]
    }
}
