//! Plain data: ids, spans, options, stacking and outcomes. Nothing here knows of a world.

pub(crate) mod amount;
pub(crate) mod class;
pub(crate) mod configure;
pub(crate) mod fixed_step;
pub(crate) mod id;
pub(crate) mod kind;
pub(crate) mod look;
pub(crate) mod mark;
pub(crate) mod outcome;
pub(crate) mod problems;
pub(crate) mod span;
pub(crate) mod span_text;
pub(crate) mod spec;
#[cfg(feature = "serde")]
pub(crate) mod spelled;
pub(crate) mod stacking;
pub(crate) mod tag;
pub(crate) mod timing;

/// A hash map for look-ups only. Nothing that a game can see may follow its iteration order.
pub(crate) type Map<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;

/// Tells the compiler to keep the calling branch out of a loop's straight path.
#[cold]
#[inline(always)]
pub(crate) fn cold() {}
