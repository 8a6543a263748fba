//! What a sweep and the table tell each other when reaching the table is a look-up.
//!
//! A sweep must say whose callback it runs, and learn whether that callback changed the table.
//! Through this it does both, and so runs a batch of rows with no look-up between them.

use crate::store::Slot;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

/// Atomic only so that the table stays `Sync`. Whoever uses it also has the world to themselves.
#[derive(Default)]
pub(crate) struct Relay {
    running: AtomicU32,
    disturbed: AtomicBool,
}

impl Relay {
    #[inline(always)]
    pub(crate) fn set_running(&self, slot: Slot) {
        self.running.store(slot, Relaxed);
    }

    #[inline(always)]
    pub(crate) fn is_disturbed(&self) -> bool {
        self.disturbed.load(Relaxed)
    }
}

/// The table's end of a relay, which the first sweep makes.
#[derive(Default)]
pub(super) struct TableEnd(Option<Arc<Relay>>);

impl TableEnd {
    /// The other end, for a sweep that begins.
    #[inline]
    pub(super) fn open(&mut self) -> Arc<Relay> {
        self.0.get_or_insert_default().clone()
    }

    #[inline]
    pub(super) fn running(&self) -> Option<Slot> {
        self.0.as_ref().map(|relay| relay.running.load(Relaxed))
    }

    #[inline]
    pub(super) fn set_disturbed(&self, disturbed: bool) {
        self.0.iter().for_each(|relay| relay.disturbed.store(disturbed, Relaxed));
    }
}

/// A sweep must not go on through the rows of a table that has been replaced.
impl Drop for TableEnd {
    fn drop(&mut self) {
        self.set_disturbed(true);
    }
}
