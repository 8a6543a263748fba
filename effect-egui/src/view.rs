//! What every page reads from: the world, the log, and the reader's choice of what to see.

use crate::journal::Journal;
use effect_core::{EffectId, EffectKind, EffectWorld, Effects, LogEntry};

pub(crate) struct View<'a, W: EffectWorld> {
    pub(crate) world: &'a W,
    pub(crate) journal: &'a Journal<W::Entity>,
    pub(crate) names: fn(&W, W::Entity) -> Option<String>,
    pub(crate) selected: Option<W::Entity>,
    /// In lower case.
    pub(crate) filter: String,
}

impl<'a, W: EffectWorld> View<'a, W> {
    pub(crate) fn effects(&self) -> &'a Effects<W> {
        self.world.effects()
    }

    pub(crate) fn name(&self, entity: W::Entity) -> String {
        (self.names)(self.world, entity).unwrap_or_else(|| format!("{entity:?}"))
    }

    /// An instance that another points to, and who holds it.
    pub(crate) fn relative(&self, id: EffectId) -> String {
        match self.effects().instance(id) {
            Some(it) => format!("{} {id} on {}", it.title(), self.name(it.entity())),
            None => id.to_string(),
        }
    }

    /// Whether the selection and the filter let this effect on this entity through.
    pub(crate) fn admits(&self, entity: W::Entity, kind: &EffectKind) -> bool {
        let matches = |text: &str| text.to_lowercase().contains(&self.filter);
        let names = [kind.title(), kind.name()].into_iter().chain(kind.template());
        self.selected.is_none_or(|selected| selected == entity)
            && (self.filter.is_empty()
                || names.chain(kind.tags().iter().map(|tag| tag.name())).any(matches)
                || matches(&self.name(entity)))
    }

    /// The tick that was `seconds` ago.
    pub(crate) fn ago(&self, seconds: u32) -> u64 {
        let effects = self.effects();
        effects.current_tick().saturating_sub(u64::from(seconds) * u64::from(effects.hz()))
    }

    /// The admitted events from `tick` on.
    pub(crate) fn events(&self, tick: u64) -> impl Iterator<Item = &'a LogEntry<W::Entity>> {
        self.journal.since(tick).filter(|entry| self.admits(entry.entity, entry))
    }
}

/// A sort key that puts "Imp 9" before "Imp 10". Keys have no order, and the table's own shifts as
/// effects come and go.
pub(crate) fn by_name(name: &str) -> (String, usize, String) {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
    (stem.to_owned(), name.len(), name.to_owned())
}
