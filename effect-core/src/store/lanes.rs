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

/// A perfect hash from marks to lanes. It is stored inline and looked up without a loop, so that
/// the compiler can do so once, ahead of a game's loop over its entities.
#[derive(Clone)]
pub(crate) struct Lanes {
    owners: [Mark; COUNT],
    used: usize,
    multiplier: u64,
    masks: [(Mark, u64); 64],
}

impl Lanes {
    pub(super) fn new() -> Self {
        let mut lanes =
            Lanes { owners: [Mark(0); COUNT], used: 0, multiplier: 1, masks: [(Mark(0), 0); _] };
        lanes.claim(Mark::of::<Frozen>());
        lanes.claim(Mark::of::<MovementInputsDisabled>());
        lanes.claim(Mark::of::<AnyActive>());
        lanes
    }

    #[inline]
    fn place(&self, mark: Mark) -> usize {
        (mark.0.wrapping_mul(self.multiplier) >> 58) as usize
    }

    /// The four bits of the mark's lane, if it has one.
    #[inline]
    pub(crate) fn mask(&self, mark: Mark) -> Option<u64> {
        let (owner, mask) = self.masks[self.place(mark)];
        (owner == mark).then_some(mask)
    }

    pub(crate) fn owners(&self) -> &[Mark] {
        &self.owners[..self.used]
    }

    /// Gives the mark a lane if one is free.
    pub(super) fn claim(&mut self, mark: Mark) {
        if self.used == COUNT || self.mask(mark).is_some() {
            return;
        }
        self.owners[self.used] = mark;
        self.used += 1;
        // About one multiplier in eight keeps sixteen marks apart.
        while self.owners().iter().any(|&owner| self.mask(owner).is_none()) {
            self.multiplier = self.multiplier.wrapping_mul(0xd134_2543_de82_ef95);
            for lane in 0..self.used {
                self.masks[self.place(self.owners[lane])] = (self.owners[lane], 0xf << (4 * lane));
            }
        }
    }
}
