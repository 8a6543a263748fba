//! XXH3 of any serialisable value, the same on every platform and with no allocation.

use super::walk::{Error, Leaf, Sink, walk};
use serde::Serialize;
use std::fmt::{self, Write};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

const WORDS: usize = 8;

/// Each part of a value is one little-endian word. For a small struct their number is known at
/// compile time, so all of this folds into one of XXH3's short cases.
#[derive(Clone, Copy)]
pub(super) struct Digest {
    words: [[u8; 8]; WORDS],
    len: usize,
    /// The sum of the hashes of maps' entries, which a `HashMap` gives in any order.
    entries: u64,
}

/// The hash of a value.
///
/// # Panics
/// If its `Serialize` fails.
#[inline(always)]
pub(super) fn hash<T: Serialize>(value: &T) -> u64 {
    Digest::of(value).finish()
}

/// As [`hash`], but a lone integer stands for itself. The result is for hashing further.
#[inline(always)]
pub(super) fn word<T: Serialize>(value: &T) -> u64 {
    match Digest::of(value) {
        Digest { words, len: 1, entries: 0 } => u64::from_le_bytes(words[0]),
        digest => digest.finish(),
    }
}

#[inline(always)]
pub(super) fn hash_words<const N: usize>(words: [u64; N]) -> u64 {
    xxh3_64(words.map(u64::to_le_bytes).as_flattened())
}

#[cold]
pub(super) fn unserialisable(what: &str, error: Error) -> ! {
    panic!("cannot checksum or compare `{what}`, because its `Serialize` failed: {error}")
}

impl Digest {
    #[inline(always)]
    fn of<T: Serialize>(value: &T) -> Digest {
        let mut digest = Digest { words: [[0; 8]; WORDS], len: 0, entries: 0 };
        if let Err(error) = walk(value, &mut digest) {
            unserialisable(std::any::type_name::<T>(), error);
        }
        digest
    }

    #[inline(always)]
    fn push(&mut self, word: u64) {
        if self.len >= WORDS {
            (self.words[0], self.len) = (chain(self.words).to_le_bytes(), 1);
        }
        self.words[self.len] = word.to_le_bytes();
        self.len += 1;
    }

    #[inline(always)]
    fn push_wide(&mut self, value: u128) {
        self.push(value as u64);
        self.push((value >> 64) as u64);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        xxh3_64(self.words[..self.len].as_flattened()).wrapping_add(self.entries)
    }
}

#[inline(never)]
fn chain(words: [[u8; 8]; WORDS]) -> u64 {
    xxh3_64(words.as_flattened())
}

fn shown(value: &dyn fmt::Display) -> u64 {
    struct Stream(Xxh3Default);

    impl Write for Stream {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.update(text.as_bytes());
            Ok(())
        }
    }

    let mut stream = Stream(Xxh3Default::new());
    write!(stream, "{value}").expect("a `Display` fails only when its writer does");
    stream.0.digest()
}

impl Sink for Digest {
    const READABLE: bool = false;
    type Outer = Digest;

    #[inline(always)]
    fn leaf(&mut self, leaf: Leaf) {
        let word = match leaf {
            Leaf::Bool(value) | Leaf::Present(value) => value.into(),
            Leaf::Signed(value) => value as u64,
            Leaf::Unsigned(value) => value,
            Leaf::WideSigned(value) => return self.push_wide(value as u128),
            Leaf::WideUnsigned(value) => return self.push_wide(value),
            // Processors disagree on the bits of a NaN, and text formats drop them.
            Leaf::F32(value) if value.is_nan() => u64::MAX,
            Leaf::F64(value) if value.is_nan() => u64::MAX,
            Leaf::F32(value) => value.to_bits().into(),
            Leaf::F64(value) => value.to_bits(),
            Leaf::Char(value) => value.into(),
            Leaf::Text(text) | Leaf::Variant(text) => xxh3_64(text.as_bytes()),
            Leaf::Shown(value) => shown(value),
            Leaf::Bytes(bytes) => xxh3_64(bytes),
            Leaf::Len(len) => len as u64,
        };
        self.push(word);
    }

    /// An entry is hashed after all that came before its map, so it cannot pass for another map's.
    fn open_entry(&mut self) -> Digest {
        std::mem::replace(self, Digest { entries: 0, ..*self })
    }

    fn close_entry(&mut self, outer: Digest) {
        let entry = hash_words([self.finish()]);
        *self = Digest { entries: outer.entries.wrapping_add(entry), ..outer };
    }
}
