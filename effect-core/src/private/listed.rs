//! Makes it a compile error to implement a tag trait without listing it in `tags(dyn ...)`.
//!
//! `#[tag] trait Slowing` becomes `trait Slowing: Listed<Key>`, and `tags(dyn Slowing)` implements
//! `Lists<dyn Slowing>`. The key is needed because a trait may not name its own object type among
//! its supertraits.

/// Implemented by an effect for each trait in its `tags(...)`.
pub trait Lists<Trait: ?Sized> {}

/// A hidden type that stands for one tag trait.
pub trait TagKey {
    /// The trait's object type.
    type Trait: ?Sized;
}

/// The supertrait of every tag trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` implements a tag without listing it, so no query for the tag would find it",
    label = "add this trait to the `#[effect(...)]` of `{Self}`, as `tags(dyn TheTrait)`"
)]
pub trait Listed<Key> {}

#[diagnostic::do_not_recommend]
impl<Key: TagKey, T: Lists<Key::Trait>> Listed<Key> for T {}
