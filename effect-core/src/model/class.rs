//! What is true of a class in whichever world it runs.

use super::id::Location;
use super::mark::Mark;
use super::tag::{Fields, Select, TagRef};

/// A struct with an `#[effect]` impl block.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an effect",
    note = "give it an `impl` block marked `#[effect(active)]` or `#[effect(passive)]`"
)]
pub trait Class: Clone + Send + Sync + 'static {}

#[diagnostic::do_not_recommend]
impl<C: Class> Select for C {}

#[diagnostic::do_not_recommend]
impl<C: Class> Fields for C {}

/// A class that `set_active` accepts.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an active effect",
    note = "attach it with `add_passive`, or add `active` to its `#[effect(...)]`"
)]
pub trait Active {}

/// A class that `add_passive` accepts.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a passive effect",
    note = "attach it with `set_active`, or add `passive` to its `#[effect(...)]`"
)]
pub trait Passive {}

/// What the store knows of a class.
pub(crate) struct Shape {
    pub(crate) name: &'static str,
    pub(crate) location: Location,
    pub(crate) mark: Mark,
    pub(crate) order: i32,
    /// The `#[tag]` traits that it implements.
    pub(crate) traits: Vec<TagRef>,
    /// The marks of its hooks and modifiers.
    pub(crate) listens: Vec<Mark>,
    /// It has `update`, `late_update` or `draw`.
    pub(crate) swept: bool,
    /// All its values are alike and need no drop, so one serves every instance.
    pub(crate) unit: bool,
    pub(crate) has_start: bool,
    pub(crate) has_end: bool,
    pub(crate) has_periodic: bool,
    pub(crate) has_reapply: bool,
}

impl Shape {
    /// Its place in the tick. The location settles a tie of names without a registry.
    pub(crate) fn rank(&self) -> (i32, &'static str, Location) {
        (self.order, self.name, self.location)
    }
}

pub(crate) const fn is_unit<C>() -> bool {
    size_of::<C>() == 0 && !std::mem::needs_drop::<C>()
}
