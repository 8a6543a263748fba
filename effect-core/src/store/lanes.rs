//! The sixteen marks that every holder counts exactly, in one word.
//!
//! Games have hundreds of classes and tags, but few of them are common at any time. Those few get
//! a lane; the rest are found through the holder's summary and its list.

use crate::model::mark::Mark;
use crate::model::tag::{AnyActive, Frozen, MovementInputsDisabled};

pub(crate) const FROZEN: u64 = 0xf;
pub(crate) const INPUTS_DISABLED: u64 = 0xf0;
pub(crate) const ACTIVE: u64 = 0xf00;

pub(super) const COUNT: usize = 16;
/// The lanes of the three built-in tags, which never change hands.
pub(super) const FIXED: usize = 3;

/// These are not in the index, where they could shut each other out.
#[inline(always)]
fn built_in() -> [(Mark, u64); FIXED] {
    [
        (Mark::of::<Frozen>(), FROZEN),
        (Mark::of::<MovementInputsDisabled>(), INPUTS_DISABLED),
        (Mark::of::<AnyActive>(), ACTIVE),
    ]
}

/// The lane of a built-in tag.
#[inline(always)]
pub(crate) fn fixed_mask(mark: Mark) -> Option<u64> {
    built_in().into_iter().find(|&(tag, _)| tag == mark).map(|(_, mask)| mask)
}

/// How many pairs of places the index has. A mark's low bits pick its pair.
const PAIRS: u64 = 128;

/// From marks to lanes.
///
/// A class's mark is a constant, so a look-up reads two fixed places in the table itself. The
/// compiler can therefore do it once, ahead of a game's loop over its entities, which it could not
/// if the places depended on anything at run time.
#[derive(Clone)]
pub(crate) struct Lanes {
    owners: [Mark; COUNT],
    used: usize,
    /// A mark whose low bits are replaced by its lane's shift, or 0.
    index: [[u64; 2]; PAIRS as usize],
}

impl Lanes {
    pub(super) fn new() -> Self {
        let mut owners = [Mark(0); COUNT];
        owners[..FIXED].copy_from_slice(&built_in().map(|(mark, _)| mark));
        Lanes { owners, used: FIXED, index: [[0; 2]; _] }
    }

    /// The four bits of the mark's lane, if it has one.
    #[inline(always)]
    pub(crate) fn mask(&self, mark: Mark) -> Option<u64> {
        if let Some(mask) = fixed_mask(mark) {
            return Some(mask);
        }
        let [a, b] = self.index[(mark.0 % PAIRS) as usize].map(|it| it ^ (mark.0 & !(PAIRS - 1)));
        let shift = a.min(b);
        (shift < PAIRS).then(|| 0xf << (shift % 64))
    }

    pub(crate) fn owners(&self) -> &[Mark] {
        &self.owners[..self.used]
    }

    /// Whether two others keep the mark from having a lane, which with every lane in use happens to
    /// some mark in about one build in sixty. It is then only slower to ask for.
    pub(super) fn is_shut_out(&self, mark: Mark) -> bool {
        self.index[(mark.0 % PAIRS) as usize][1] != 0
    }

    /// Gives the mark a lane if one is free.
    pub(super) fn claim(&mut self, mark: Mark) {
        if self.used < COUNT && self.mask(mark).is_none() && !self.is_shut_out(mark) {
            let pair = &mut self.index[(mark.0 % PAIRS) as usize];
            *pair = [mark.0 & !(PAIRS - 1) | (4 * self.used as u64), pair[0]];
            self.owners[self.used] = mark;
            self.used += 1;
        }
    }
}
