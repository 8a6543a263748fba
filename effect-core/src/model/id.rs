//! What names an instance, an entity and a place in the source.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;

/// Names one instance of an effect.
///
/// Ids count up from 1 in attach order and are never reused within one timeline, so a stale id is
/// harmless: it finds nothing. A table has 2^48 of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct EffectId(pub(crate) u64);

impl EffectId {
    /// The id as a number, which is the same in every run of the same game.
    pub fn get(self) -> u64 {
        self.0
    }
}

impl Display for EffectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl Debug for EffectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// What the store needs of an entity key.
pub(crate) trait Key: Copy + Eq + Hash + Debug + 'static {}

impl<E: Copy + Eq + Hash + Debug + 'static> Key for E {}

/// Where a class or tag is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The source file.
    pub file: &'static str,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
}

impl Location {
    #[track_caller]
    pub(crate) const fn here() -> Self {
        let at = std::panic::Location::caller();
        Location { file: at.file(), line: at.line(), column: at.column() }
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
