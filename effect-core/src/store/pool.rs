//! A vector whose places are reused.

use std::ops::{Index, IndexMut};

reusing_clone! {
    /// Place 0 holds a stand-in, so that "none" can be read or written without a branch.
    pub(super) struct Pool<T> {
        items: Vec<T>,
        free: Vec<u32>,
    }
}

impl<T: Copy> Pool<T> {
    /// A pool that takes a copy of its first item as the stand-in.
    pub(super) fn empty() -> Self {
        Pool { items: Vec::new(), free: Vec::new() }
    }

    pub(super) fn starting_with(stand_in: T) -> Self {
        Pool { items: vec![stand_in], free: Vec::new() }
    }

    #[inline]
    pub(super) fn insert(&mut self, item: T) -> u32 {
        let at = self.reserve(item);
        self[at] = item;
        at
    }

    /// Takes a place, which the caller must fill. `filler` stands there if it is a new one.
    #[inline(always)]
    pub(super) fn reserve(&mut self, filler: T) -> u32 {
        self.free.pop().unwrap_or_else(|| self.grow(filler))
    }

    #[cold]
    fn grow(&mut self, item: T) -> u32 {
        make_room(&mut self.items);
        if self.items.is_empty() {
            self.items.push(item);
        }
        self.items.push(item);
        u32::try_from(self.items.len() - 1).expect("a table holds fewer than 2^32 instances")
    }

    #[inline]
    pub(super) fn remove(&mut self, at: u32) {
        self.free.push(at);
    }

    #[inline]
    pub(super) fn as_slice(&self) -> &[T] {
        &self.items
    }

    /// What is in each of the [`places`](Self::places).
    #[cfg(feature = "serde")]
    #[inline]
    pub(super) fn iter(&self) -> std::slice::Iter<'_, T> {
        self.items.get(1..).unwrap_or_default().iter()
    }

    /// Every place but the stand-in, free ones included.
    pub(super) fn places(&self) -> std::ops::Range<u32> {
        1..self.items.len() as u32
    }
}

/// Grows a full vector by an eighth. Doubling could leave half of the table's memory unused.
#[inline]
pub(super) fn make_room<T>(items: &mut Vec<T>) {
    if items.len() == items.capacity() {
        items.reserve_exact(items.len() / 8 + 16);
    }
}

impl<T> Index<u32> for Pool<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: u32) -> &T {
        &self.items[at as usize]
    }
}

impl<T> IndexMut<u32> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, at: u32) -> &mut T {
        &mut self.items[at as usize]
    }
}
