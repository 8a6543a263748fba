//! Tags, and the traits by which a type can be asked for.

use super::id::Location;
use super::mark::Mark;
use std::any::TypeId;
use std::cmp::Ordering;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};

/// What queries can ask for: an effect class, a unit tag, or `dyn Trait` for a `#[tag]` trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither an effect nor a tag",
    note = "put `#[effect(...)]` on an `impl` block of it, or `#[tag]` on its declaration"
)]
pub trait Select: 'static {
    /// The type that this one stands for. An engine's crate can implement the engine's traits only
    /// for a type of its own, so it declares a twin of a built-in tag and names the original here.
    #[doc(hidden)]
    #[inline(always)]
    fn selects() -> TypeId {
        TypeId::of::<Self>()
    }
}

/// What an instance's fields can be read as: its class, or `dyn Trait` for a `#[tag]` trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no fields to read",
    note = "`get` takes an effect or `dyn Trait`; for a unit tag use `has` or `first`"
)]
pub trait Fields: Select {}

/// A type declared with `#[tag]`: a unit struct, or `dyn Trait`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tag",
    note = "put `#[tag]` on its declaration, unless it is an effect",
    note = "an effect cannot be a tag: declare a tag of its own, and list that in its `tags(...)`"
)]
pub trait Tag: Select {
    /// The tag as a value.
    fn tag_ref() -> TagRef;
}

/// A tag that any effect can be given: a `#[tag]` unit struct.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a unit tag",
    note = "put `#[tag]` on a unit struct; a `#[tag]` trait is listed as `tags(dyn Trait)`",
    note = "an effect cannot be a tag: declare a tag of its own, and list that in its `tags(...)`"
)]
pub trait UnitTag: Tag {}

/// What `#[tag]` records.
#[doc(hidden)]
pub struct TagInfo {
    pub name: &'static str,
    pub formerly: &'static [&'static str],
    pub location: Location,
    pub unit: bool,
    pub type_id: fn() -> TypeId,
    pub implies: &'static [fn() -> TagRef],
}

/// A tag as a value. Tags sort by name.
#[derive(Clone, Copy)]
pub struct TagRef(#[doc(hidden)] pub &'static TagInfo);

impl TagRef {
    /// The tag `X`.
    pub fn of<X: Tag + ?Sized>() -> Self {
        X::tag_ref()
    }

    /// Its stable name in the registry, catalogs and saves.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Where it is declared.
    pub fn location(self) -> Location {
        self.0.location
    }

    /// Whether this is the tag `X`.
    pub fn is<X: Tag + ?Sized>(self) -> bool {
        self == X::tag_ref()
    }

    pub(crate) fn mark(self) -> Mark {
        Mark::from_type((self.0.type_id)())
    }

    pub(crate) fn is_lock(self) -> bool {
        self.is::<Frozen>() || self.is::<MovementInputsDisabled>()
    }
}

impl PartialEq for TagRef {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for TagRef {}

impl Hash for TagRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl Ord for TagRef {
    fn cmp(&self, other: &Self) -> Ordering {
        // The address only tells apart tags that one macro call made under one name.
        let key = |tag: &Self| (tag.name(), tag.location(), std::ptr::from_ref(tag.0));
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for TagRef {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Debug for TagRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

macro_rules! built_in_tag {
    ($(#[$doc:meta])* $name:ident, unit: $unit:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl Select for $name {}

        impl Tag for $name {
            fn tag_ref() -> TagRef {
                static INFO: TagInfo = TagInfo {
                    name: stringify!($name),
                    formerly: &[],
                    location: Location::here(),
                    unit: $unit,
                    type_id: TypeId::of::<$name>,
                    implies: &[],
                };
                TagRef(&INFO)
            }
        }
    };
}

built_in_tag! {
    /// The lock that stops an entity: the game holds its velocity at zero.
    Frozen, unit: true
}
built_in_tag! {
    /// The lock that ignores movement input, while effects may still drive the entity.
    MovementInputsDisabled, unit: true
}
built_in_tag! {
    /// Carried by whatever is in the active slot, and by nothing else.
    AnyActive, unit: false
}

impl UnitTag for Frozen {}
impl UnitTag for MovementInputsDisabled {}
