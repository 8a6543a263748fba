//! From names to classes and tags.

use crate::model::id::Location;
use crate::model::tag::{AnyActive, Frozen, MovementInputsDisabled, Tag, TagRef};
use crate::run::describe::{Effect, class_of};
use crate::table::class::ClassInfo;
use crate::table::world::EffectWorld;
use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt::{self, Debug, Display};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What `#[effect]` submits.
#[derive(Clone, Copy)]
pub struct ClassEntry {
    world: fn() -> TypeId,
    class: fn() -> &'static dyn Any,
}

#[doc(hidden)]
impl ClassEntry {
    pub const fn new<W: EffectWorld, C: Effect<W>>() -> Self {
        ClassEntry { world: TypeId::of::<W>, class: || class_of::<W, C>() }
    }
}

/// What `#[tag]` submits.
#[derive(Clone, Copy)]
pub struct TagEntry(pub fn() -> TagRef);

inventory::collect!(ClassEntry);
inventory::collect!(TagEntry);

// On WebAssembly it can be left to the host to run the constructors that submit entries, and safe
// code cannot run them. If this one is missing, so are all the others.
#[cfg(target_family = "wasm")]
inventory::submit!(TagEntry(Frozen::tag_ref));

fn constructors_have_run() -> bool {
    !cfg!(target_family = "wasm") || inventory::iter::<TagEntry>.into_iter().next().is_some()
}

/// What has been registered by hand.
fn explicit() -> MutexGuard<'static, (BTreeMap<TypeId, ClassEntry>, Vec<TagRef>)> {
    static EXPLICIT: Mutex<(BTreeMap<TypeId, ClassEntry>, Vec<TagRef>)> =
        Mutex::new((BTreeMap::new(), Vec::new()));
    EXPLICIT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn add_tag(tag: TagRef) {
    let tags = &mut explicit().1;
    if !tags.contains(&tag) {
        tags.push(tag);
    }
}

fn tags_named_by<W: EffectWorld>(class: &ClassInfo<W>) -> Vec<TagRef> {
    let spec = &class.preset.spec;
    let mut tags = [&spec.carried(&class.shape)[..], &spec.immune, &spec.suppress].concat();
    tags.extend(spec.scale_others.iter().filter_map(|&(tag, _)| tag));
    tags
}

/// The tags that can be found without a class, in no order and perhaps repeated.
pub(crate) fn declared_tags() -> impl Iterator<Item = TagRef> {
    let by_hand = explicit().1.clone();
    let linked = inventory::iter::<TagEntry>.into_iter().map(|entry| entry.0());
    let built_in = [Frozen::tag_ref(), MovementInputsDisabled::tag_ref(), AnyActive::tag_ref()];
    linked.chain(built_in).chain(by_hand)
}

/// The classes of the world `W`, and every tag, by name.
///
/// Saves and catalogs use one; attaching needs none. Build one in a test to catch two effects that
/// share a name.
pub struct Registry<W: EffectWorld> {
    classes: Vec<ClassRef<W>>,
    tags: Vec<TagRef>,
    /// Former names included.
    class_names: BTreeMap<&'static str, ClassRef<W>>,
    tag_names: BTreeMap<&'static str, TagRef>,
}

/// A class as a value.
pub struct ClassRef<W: EffectWorld>(pub(crate) &'static ClassInfo<W>);

impl<W: EffectWorld> ClassRef<W> {
    /// Its stable name in catalogs and saves.
    pub fn name(self) -> &'static str {
        self.0.shape.name
    }

    /// Where its `#[effect]` is.
    pub fn location(self) -> Location {
        self.0.shape.location
    }
}

impl<W: EffectWorld> Clone for ClassRef<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W: EffectWorld> Copy for ClassRef<W> {}

impl<W: EffectWorld> Debug for ClassRef<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl<W: EffectWorld> Registry<W> {
    /// Collects every `#[effect]` of this world and every `#[tag]` that is linked into the program.
    ///
    /// # Errors
    /// If two classes, or two tags, have one name. A former name counts. On WebAssembly, also if
    /// the module's constructors have not run.
    pub fn new() -> Result<Self, RegistryError> {
        if !constructors_have_run() {
            return Err(RegistryError(Cause::NoConstructors));
        }
        let by_hand = explicit().0.clone();
        let entries =
            inventory::iter::<ClassEntry>.into_iter().copied().chain(by_hand.into_values());
        let mut classes: Vec<_> = entries
            .filter(|entry| (entry.world)() == TypeId::of::<W>())
            .filter_map(|entry| (entry.class)().downcast_ref().map(ClassRef::<W>))
            .chain(crate::library::classes().map(ClassRef))
            .collect();
        classes.sort_by_key(|class| (class.name(), class.location()));
        classes.dedup_by_key(|class| class.0.shape.mark);

        let mut tags: Vec<_> = declared_tags().collect();
        tags.extend(classes.iter().flat_map(|class| tags_named_by(class.0)));
        tags.sort();
        tags.dedup();

        let mut clashes = Vec::new();
        let class_names = by_name("effects", &classes, &mut clashes, |ClassRef(class)| {
            (class.shape.name, &class.formerly, class.shape.location)
        });
        let tag_names = by_name("tags", &tags, &mut clashes, |tag| {
            (tag.name(), tag.0.formerly, tag.location())
        });
        match clashes.is_empty() {
            true => Ok(Registry { classes, tags, class_names, tag_names }),
            false => Err(RegistryError(Cause::Clashes(clashes))),
        }
    }

    /// Adds a class, and the tags that it names, to every registry built from now on.
    ///
    /// The linker may drop a crate of which nothing is used, and its effects with it. Naming one
    /// here keeps it. Registering a class that is known already does nothing.
    pub fn register<C: Effect<W>>() {
        explicit().0.insert(TypeId::of::<(W, C)>(), ClassEntry::new::<W, C>());
        tags_named_by(class_of::<W, C>()).into_iter().for_each(add_tag);
    }

    /// Adds a tag to every registry built from now on. See [`register`](Self::register).
    pub fn register_tag<X: Tag + ?Sized>() {
        add_tag(X::tag_ref());
    }

    /// The classes, sorted by name. The library's own, such as
    /// [`Diminishing`](crate::Diminishing), are among them.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = ClassRef<W>> {
        self.classes.iter().copied()
    }

    /// The tags, sorted by name.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = TagRef> {
        self.tags.iter().copied()
    }

    /// The class that has, or formerly had, this name.
    pub fn class(&self, name: &str) -> Option<ClassRef<W>> {
        self.class_names.get(name).copied()
    }

    /// The tag that has, or formerly had, this name.
    pub fn tag(&self, name: &str) -> Option<TagRef> {
        self.tag_names.get(name).copied()
    }
}

impl<W: EffectWorld> Debug for Registry<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry")
            .field("classes", &self.classes)
            .field("tags", &self.tags)
            .finish()
    }
}

fn by_name<T: Copy>(
    what: &'static str,
    items: &[T],
    clashes: &mut Vec<Clash>,
    names: impl Fn(T) -> (&'static str, &'static [&'static str], Location),
) -> BTreeMap<&'static str, T> {
    let mut map = BTreeMap::new();
    for &item in items {
        let (name, formerly, second) = names(item);
        for &name in formerly.iter().chain([&name]) {
            if let Some(first) = map.insert(name, item) {
                clashes.push(Clash { what, name, first: names(first).2, second });
            }
        }
    }
    map
}

/// Why there is no registry. For a name that is used twice, its message gives both places.
#[derive(Clone, PartialEq, Eq)]
pub struct RegistryError(Cause);

#[derive(Clone, PartialEq, Eq)]
enum Cause {
    Clashes(Vec<Clash>),
    NoConstructors,
}

#[derive(Clone, PartialEq, Eq)]
struct Clash {
    what: &'static str,
    name: &'static str,
    first: Location,
    second: Location,
}

impl Display for RegistryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Cause::Clashes(clashes) = &self.0 else {
            return f.write_str(
                "no effect is registered, because this WebAssembly module's constructors have not \
                 run; call `__wasm_call_ctors` once after instantiating it",
            );
        };
        for (at, Clash { what, name, first, second }) in clashes.iter().enumerate() {
            let gap = if at == 0 { "" } else { "\n" };
            write!(
                f,
                "{gap}two {what} are named `{name}`, at {first} and at {second}; \
                 give one another with `name = \"...\"`"
            )?;
        }
        Ok(())
    }
}

// `unwrap` and `main` print with `Debug`, and the message is what a programmer needs there.
impl Debug for RegistryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for RegistryError {}
