//! Building a table from the parts of a save.

use super::SavedWorld;
use super::error::noted;
use super::format::{SavedLink, Table};
use super::read::{Entries, Entry};
use super::validate;
use crate::model::Map;
use crate::model::id::{EffectId, Key};
use crate::model::mark::Mark;
use crate::model::spec::Spec;
use crate::model::tag::AnyActive;
use crate::store::Store;
use crate::store::column::Payload;
use crate::store::links::Link;
use crate::table::effects::Effects;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use std::sync::Arc;

/// No callback runs. A save that the table could not run is refused, with the cause.
impl<'de, W: SavedWorld> Deserialize<'de> for Effects<W> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let refuse = |cause| D::Error::custom(noted(format_args!("bad save of effects: {cause}")));
        build(Table::deserialize(from)?).map_err(refuse)
    }
}

fn build<W: SavedWorld>(saved: Table<Entries<W>>) -> Result<Effects<W>, String> {
    validate::clock(&saved)?;
    let mut table =
        Effects::around(Store::new(saved.hz, saved.tick, saved.mid_tick, saved.next_id));
    let specs: Vec<_> = saved.options.into_iter().map(|it| Arc::new(it.into_spec())).collect();
    let Entries(entries) = saved.instances;
    let mut order: Vec<_> = entries.iter().map(|entry| (entry.state.id, entry)).collect();
    order.sort_by_key(|&(id, _)| id);

    let mut previous = None;
    for (id, entry) in order {
        let added = match previous.replace(id) == Some(id) {
            true => Err("another instance has the same id".into()),
            false => add(&mut table, entry, &specs),
        };
        let (name, entity) = (entry.class.shape.name, entry.state.entity);
        added.map_err(|cause| format!("`{name}` {id} on entity {entity:?}: {cause}"))?;
    }
    validate::scales(&table.store)?;
    let slots: Vec<_> = table.store.slots().collect();
    table.store.work_out_influence(&slots);
    link(&mut table.store, &saved.links)?;
    Ok(table)
}

fn add<W: SavedWorld>(
    table: &mut Effects<W>,
    Entry { class, state, fields }: &Entry<W>,
    specs: &[Arc<Spec>],
) -> Result<(), String> {
    let next_id = table.store.next_id();
    if !(1..next_id).contains(&state.id.0) {
        return Err(format!("its id must be at least 1 and below the next id, {next_id}"));
    }
    let spec = specs.get(state.options as usize).ok_or_else(|| {
        format!("it uses options number {}, and the save has {}", state.options, specs.len())
    })?;
    validate::tags(&class.shape, spec)?;

    let fields = &mut Payload::Copy(&**fields);
    let column = table.column_of(class, fields);
    let store = &mut table.store;
    let profile = store.profile_of(column, spec);
    validate::state(state, &store.profiles[profile])?;
    if spec.active
        && let Some(other) = store.find(state.entity, Mark::of::<AnyActive>()).next()
    {
        let (name, id) = (store.profile(other).shape.name, store.record(other).id());
        return Err(format!("the entity has two active effects; the other is `{name}` {id}"));
    }
    store.restore(column, &state.state(spec.clone(), store.mid_tick), fields);
    Ok(())
}

fn link<E: Key>(store: &mut Store<E>, links: &[SavedLink]) -> Result<(), String> {
    let mut parents = Map::<EffectId, u32>::default();
    links.iter().for_each(|link| *parents.entry(link.child).or_default() += 1);
    for &SavedLink { parent, child, stacks, aura, lingering } in links {
        let cause = if store.listed(parent).is_none() || store.listed(child).is_none() {
            "names an instance that is not in the save"
        } else if parent == child {
            "makes an instance its own parent"
        } else if store.links.get(parent, child).is_some() {
            "is repeated"
        } else if stacks == 0 {
            "gives no stacks"
        } else if lingering && parents[&child] > 1 {
            "lingers, though the child has another parent"
        } else {
            store.link(parent, child, Link { stacks, aura, lingering });
            continue;
        };
        return Err(format!("the link from {parent} to {child} {cause}"));
    }
    Ok(())
}
