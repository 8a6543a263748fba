//! Where two tables differ.

use super::SavedWorld;
use super::digest::unserialisable;
use super::format::{Options, SavedState};
use super::walk::{Leaf, Place, Sink, walk};
use crate::model::id::EffectId;
use crate::store::Slot;
use crate::table::effects::Effects;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Debug, Display};

/// One value on which two tables disagree. See [`Effects::diff`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference<E> {
    /// The holder, or `None` if the value is the table's own, such as its tick.
    pub entity: Option<E>,
    /// The name of the class and the id of the instance, likewise.
    pub effect: Option<(&'static str, EffectId)>,
    /// The path of the value, such as `fields.targets[2]`, `stacks` or `timers.end`. It is `class`
    /// if one table lacks the instance, or has another effect under its id.
    pub field: String,
    /// The value in the table that `diff` was called on, if it has one.
    pub ours: Option<String>,
    /// The value in the other table, if it has one.
    pub theirs: Option<String>,
}

impl<E: Debug> Display for Difference<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(entity), Some((name, id))) = (&self.entity, self.effect) {
            write!(f, "entity {entity:?}, {name} {id}: ")?;
        }
        let [ours, theirs] = [&self.ours, &self.theirs].map(|it| it.as_deref().unwrap_or("absent"));
        write!(f, "{} is {ours} here and {theirs} there", self.field)
    }
}

impl<W: SavedWorld> Effects<W> {
    /// Every value that makes the [`checksum`](Self::checksum)s of two tables differ: the table's
    /// own first, and then by id. It is for finding a desync, and far slower than a checksum.
    ///
    /// # Panics
    /// As `checksum` does.
    #[track_caller]
    pub fn diff(&self, other: &Self) -> Vec<Difference<W::Entity>> {
        let tables = [self, other];
        tables.iter().for_each(|table| table.assert_at_rest("compare tables"));
        let mut found = Vec::new();
        let mut report = |entity, effect, [ours, theirs]: [Values; 2]| {
            for field in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
                let (ours, theirs) = (ours.get(field).cloned(), theirs.get(field).cloned());
                if ours != theirs {
                    found.push(Difference { entity, effect, field: field.clone(), ours, theirs });
                }
            }
        };
        report(None, None, tables.map(Self::own_values));
        let ids: BTreeSet<_> = tables.iter().flat_map(|it| it.iter()).map(|it| it.id()).collect();
        for id in ids {
            let instances = tables.map(|table| table.instance(id));
            let Some(first) = instances[0].or(instances[1]) else { continue };
            let values = match (self.store.listed(id), other.store.listed(id)) {
                (Some(ours), Some(theirs)) if other.class(theirs).shape.name == first.name() => {
                    [self.instance_values(ours), other.instance_values(theirs)]
                }
                _ => instances.map(|it| {
                    it.map(|it| ("class".into(), it.name().into())).into_iter().collect()
                }),
            };
            report(Some(first.entity()), Some((first.name(), id)), values);
        }
        found
    }

    fn own_values(&self) -> Values {
        let store = &self.store;
        let values = [
            ("hz", store.hz.to_string()),
            ("tick", store.now.to_string()),
            ("mid_tick", store.mid_tick.to_string()),
            ("next_id", store.next_id().to_string()),
        ];
        values.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }

    fn instance_values(&self, slot: Slot) -> Values {
        #[derive(Serialize)]
        struct Parent {
            stacks: u32,
            aura: bool,
            lingering: bool,
        }

        #[derive(Serialize)]
        struct Rest<'a> {
            fields: &'a dyn erased_serde::Serialize,
            parents: BTreeMap<EffectId, Parent>,
        }

        let (store, state) = (&self.store, self.store.state(slot));
        let parents = store.links.parents(state.id);
        let parents = parents.map(|(id, it)| {
            (id, Parent { stacks: it.stacks, aura: it.aura, lingering: it.lingering })
        });
        let rest = Rest { fields: self.serializable_fields(slot), parents: parents.collect() };
        let saved = SavedState::of(&state, Options::of_play(&state.spec), store.mid_tick);

        let mut lister = Lister::default();
        if let Err(error) = walk(&saved, &mut lister).and_then(|()| walk(&rest, &mut lister)) {
            unserialisable(self.class(slot).shape.name, error);
        }
        let mut values = Values::new();
        for (path, text) in lister.found {
            // `Some`, a variant and its content all have one path.
            let path = path.trim_start_matches('.').to_owned();
            values.entry(path).and_modify(|all| *all = format!("{all} {text}")).or_insert(text);
        }
        values
    }
}

/// Text for each path.
type Values = BTreeMap<String, String>;

#[derive(Default)]
struct Lister {
    path: Vec<String>,
    found: Vec<(String, String)>,
}

impl Sink for Lister {
    const READABLE: bool = true;
    /// How much had been found.
    type Outer = usize;

    fn leaf(&mut self, leaf: Leaf) {
        let text = match leaf {
            Leaf::Bool(value) => value.to_string(),
            Leaf::Signed(value) => value.to_string(),
            Leaf::Unsigned(value) => value.to_string(),
            Leaf::WideSigned(value) => value.to_string(),
            Leaf::WideUnsigned(value) => value.to_string(),
            Leaf::F32(value) => format!("{value:?}"),
            Leaf::F64(value) => format!("{value:?}"),
            Leaf::Char(value) => format!("{value:?}"),
            Leaf::Text(text) => format!("{text:?}"),
            Leaf::Shown(value) => format!("{:?}", value.to_string()),
            Leaf::Bytes(bytes) => format!("{bytes:?}"),
            Leaf::Variant(name) => name.into(),
            Leaf::Present(present) => if present { "Some" } else { "None" }.into(),
            Leaf::Len(len) => format!("{len} long"),
        };
        self.found.push((self.path.concat(), text));
    }

    fn enter(&mut self, place: Place) {
        self.path.push(match place {
            Place::Field(name) => format!(".{name}"),
            Place::Index(at) => format!("[{at}]"),
        });
    }

    fn leave(&mut self) {
        self.path.pop();
    }

    fn open_entry(&mut self) -> usize {
        self.found.len()
    }

    fn keyed(&mut self, &before: &usize) {
        let key: Vec<_> = self.found.drain(before..).map(|(_, text)| text).collect();
        self.path.push(format!("[{}]", key.join(" ")));
    }

    fn close_entry(&mut self, before: usize) {
        // An entry whose value is `()` is still there.
        if self.found.len() == before {
            self.leaf(Leaf::Present(true));
        }
        self.leave();
    }
}
