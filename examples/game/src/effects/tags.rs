use effect_core::prelude::*;

/// Whatever a unit would rather not have.
#[tag]
pub struct Affliction;

/// Whatever diminishing returns and tenacity shorten.
#[tag(implies(Affliction))]
pub struct Stun;

/// Whatever haste speeds up.
#[tag]
pub struct Melee;
