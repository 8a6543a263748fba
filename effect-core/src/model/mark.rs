//! Marks: one number for each thing that an entity's instances can be asked about.

use super::tag::Select;
use std::any::TypeId;
use std::hash::{Hash, Hasher};

/// A class, tag, event or stat, in some role.
///
/// It comes from a [`TypeId`], so for a named type it is a constant, which lets the compiler lift
/// the look-up of its lane out of a game's loops. It differs between builds: it may place things
/// in storage, but must never order them or be saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Mark(pub(crate) u64);

/// Bits of a holder's summary that stand for one mark alone.
pub(crate) mod bit {
    /// The low bits of the summary count instances.
    pub(crate) const LEN: u64 = 0xff;
    pub(crate) const IMMUNE: u64 = 1 << 8;
    pub(crate) const SUPPRESS: u64 = 1 << 9;
    pub(crate) const SCALES: u64 = 1 << 10;
    pub(crate) const TURN_ENDS: u64 = 1 << 11;
    pub(crate) const WATCHES: u64 = 1 << 12;
    /// Some awake instance has a hook or a modifier.
    pub(crate) const LISTENS: u64 = 1 << 13;
    /// The holder has a roster of those instances.
    pub(crate) const ROSTER: u64 = 1 << 14;
    pub(crate) const TURN_STARTS: u64 = 1 << 15;
    /// The first of the bits that other marks share.
    pub(super) const SHARED: u64 = 16;
}

impl Mark {
    /// Is immune to some tag.
    pub(crate) const IMMUNE: Mark = Mark(bit::IMMUNE);
    /// Suppresses some tag.
    pub(crate) const SUPPRESS: Mark = Mark(bit::SUPPRESS);
    /// Scales the time of the holder's other effects.
    pub(crate) const SCALES: Mark = Mark(bit::SCALES);
    /// Has a span that counts the starts of turns.
    pub(crate) const TURN_STARTS: Mark = Mark(bit::TURN_STARTS);
    /// Has a span that counts the ends of turns.
    pub(crate) const TURN_ENDS: Mark = Mark(bit::TURN_ENDS);
    /// Has a hook on one of the built-in events.
    pub(crate) const WATCHES: Mark = Mark(bit::WATCHES);

    #[inline]
    pub(crate) fn of<X: Select + ?Sized>() -> Mark {
        Mark::from_type(X::selects())
    }

    /// The mark of an event or a stat.
    #[inline]
    pub(crate) fn of_value<T: 'static>() -> Mark {
        Mark::from_type(TypeId::of::<T>())
    }

    #[inline]
    pub(crate) fn from_type(id: TypeId) -> Mark {
        Mark(spread(&id))
    }

    /// Is immune to this tag.
    pub(crate) fn immune(self) -> Mark {
        self.role(1)
    }

    /// Suppresses this tag.
    pub(crate) fn suppressing(self) -> Mark {
        self.role(2)
    }

    /// Carries this tag, but it rests.
    pub(crate) fn resting(self) -> Mark {
        self.role(3)
    }

    /// Has a hook on this event.
    #[inline]
    pub(crate) fn hooking(self) -> Mark {
        self.role(4)
    }

    /// Has a modifier of this stat.
    #[inline]
    pub(crate) fn modifying(self) -> Mark {
        self.role(5)
    }

    #[inline]
    fn role(self, role: u64) -> Mark {
        Mark(self.0 ^ role.wrapping_mul(ODD))
    }

    /// The bit of a holder's summary that is set when it may have this mark.
    #[inline]
    pub(crate) fn bit(self) -> u64 {
        if self.0 < 1 << bit::SHARED {
            self.0
        } else {
            1 << (bit::SHARED + self.0 % (64 - bit::SHARED))
        }
    }
}

const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

/// A hash that leaves a lone integer as it is, so that dense keys stay dense.
#[inline]
pub(crate) fn spread(key: &impl Hash) -> u64 {
    let mut hasher = Spread(0);
    key.hash(&mut hasher);
    hasher.0
}

struct Spread(u64);

macro_rules! write_integers {
    ($($method:ident: $integer:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $integer) {
            self.write_u64(value as u64);
        }
    )*};
}

impl Hasher for Spread {
    write_integers!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize);

    #[inline]
    fn write_u64(&mut self, value: u64) {
        self.0 = self.0.wrapping_mul(ODD).wrapping_add(value);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
