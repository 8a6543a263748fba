//! Writing a table.

use super::SavedWorld;
use super::error::noted;
use super::format::{ENTRY, ENTRY_KEYS, Options, SavedLink, SavedState, Table, VERSION};
use super::spelled::{SPELLINGS, has_non_finite};
use super::validate;
use crate::model::Map;
use crate::model::spelled::Spelled;
use crate::store::Slot;
use crate::table::effects::Effects;
use serde::ser::{Error, SerializeStruct};
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// Equal tables are written alike, whatever their history.
///
/// # Panics
/// Inside a callback, where the table is only half of the truth.
impl<W: SavedWorld> Serialize for Effects<W> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.assert_at_rest("save the table");
        let refuse = |cause| S::Error::custom(noted(format_args!("cannot save: {cause}")));
        self.layout().map_err(refuse)?.serialize(to)
    }
}

type ByClass<'a, W> = BTreeMap<&'static str, Vec<Entry<'a, W>>>;

impl<W: SavedWorld> Effects<W> {
    fn layout(&self) -> Result<Table<'_, ByClass<'_, W>>, String> {
        let store = &self.store;
        // What could not be loaded is refused now, while the game can still do something about it.
        let registry = crate::registry::Registry::<W>::new().map_err(|clash| clash.to_string())?;
        validate::scales(store)?;

        let mut options = Vec::new();
        let (mut by_profile, mut by_value) = (Map::default(), Map::default());
        let mut columns: Vec<Vec<_>> = self.classes.iter().map(|_| Vec::new()).collect();
        for slot in store.slots() {
            let profile = store.profile(slot);
            let number = *by_profile.entry(store.record(slot).profile).or_insert_with(|| {
                *by_value.entry(Options::of(&profile.spec)).or_insert_with_key(|new| {
                    options.push(new.clone());
                    options.len() as u32 - 1
                })
            });
            columns[profile.column as usize].push(Entry { table: self, slot, options: number });
        }

        let mut instances = BTreeMap::new();
        for (class, entries) in self.classes.iter().zip(columns).filter(|it| !it.1.is_empty()) {
            let name = class.shape.name;
            if registry.class(name).is_none_or(|known| known.0.shape.mark != class.shape.mark) {
                return Err(format!(
                    "the effect `{name}` is not in the registry; call `Registry::register` for it"
                ));
            }
            instances.insert(name, entries);
        }
        Ok(Table {
            format: VERSION,
            hz: store.hz,
            tick: store.now,
            mid_tick: store.mid_tick,
            next_id: store.next_id(),
            options,
            instances,
            links: store.links.iter().map(SavedLink::from).collect(),
        })
    }

    pub(super) fn serializable_fields(&self, slot: Slot) -> &dyn erased_serde::Serialize {
        let write = self.class(slot).codec.write.expect("a saved world's classes can be written");
        write(self.store.fields(self.store.record(slot)))
    }
}

struct Entry<'a, W: SavedWorld> {
    table: &'a Effects<W>,
    slot: Slot,
    options: u32,
}

impl<W: SavedWorld> Serialize for Entry<'_, W> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let [state_key, fields_key, spelled_key] = ENTRY_KEYS;
        let (store, fields) = (&self.table.store, self.table.serializable_fields(self.slot));
        let state = SavedState::of(&store.state(self.slot), self.options, store.mid_tick);
        let spelled = to.is_human_readable() && has_non_finite(fields);
        let mut entry = to.serialize_struct(ENTRY, 2)?;
        entry.serialize_field(state_key, &state)?;
        match spelled {
            true => entry.serialize_field::<dyn erased_serde::Serialize>(
                spelled_key,
                &Spelled(fields, SPELLINGS),
            )?,
            false => entry.serialize_field(fields_key, fields)?,
        }
        entry.end()
    }
}
