//! Which instances end with which.

use crate::model::id::EffectId;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

/// What a parent gives its child. A child into which several parents have merged has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    /// The stacks that this parent has applied.
    pub(crate) stacks: u32,
    /// It was made by `update_aura`.
    pub(crate) aura: bool,
    /// The child's holder has left the parent's aura, and the child is running out.
    pub(crate) lingering: bool,
}

/// Links between listed instances, sorted by id from either side.
#[derive(Clone, Default)]
pub(crate) struct Links {
    by_parent: BTreeMap<(EffectId, EffectId), Link>,
    by_child: BTreeSet<(EffectId, EffectId)>,
}

fn all_of(id: EffectId) -> RangeInclusive<(EffectId, EffectId)> {
    (id, EffectId(0))..=(id, EffectId(u64::MAX))
}

impl Links {
    pub(super) fn insert(&mut self, parent: EffectId, child: EffectId, link: Link) {
        self.by_parent.insert((parent, child), link);
        self.by_child.insert((child, parent));
    }

    pub(crate) fn remove(&mut self, parent: EffectId, child: EffectId) -> Option<Link> {
        self.by_child.remove(&(child, parent));
        self.by_parent.remove(&(parent, child))
    }

    pub(crate) fn get(&self, parent: EffectId, child: EffectId) -> Option<Link> {
        self.by_parent.get(&(parent, child)).copied()
    }

    pub(crate) fn children(&self, parent: EffectId) -> impl Iterator<Item = (EffectId, Link)> {
        self.by_parent.range(all_of(parent)).map(|(&(_, child), &link)| (child, link))
    }

    pub(crate) fn parents(&self, child: EffectId) -> impl Iterator<Item = (EffectId, Link)> {
        let parents = self.by_child.range(all_of(child));
        parents.map(move |&(_, parent)| (parent, self.by_parent[&(parent, child)]))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.by_parent.is_empty()
    }

    pub(crate) fn is_child(&self, id: EffectId) -> bool {
        self.by_child.range(all_of(id)).next().is_some()
    }

    /// Every link, as (parent, child, link).
    pub(crate) fn iter(&self) -> impl Iterator<Item = (EffectId, EffectId, Link)> {
        self.by_parent.iter().map(|(&(parent, child), &link)| (parent, child, link))
    }
}
