//! The event log as messages and observer events.

use crate::table::EffectTable;
use bevy_ecs::prelude::*;
use effect_core::{LogEntry, MAX_DEPTH};
use std::ops::Deref;

/// An entry of the event log, to which it dereferences, for a `MessageReader` or an observer.
/// Turn them on with [`add_effect_messages`](crate::EffectApp::add_effect_messages).
#[derive(Message, EntityEvent, Clone, Debug)]
pub struct EffectMessage {
    /// The holder, which may since have been despawned.
    pub entity: Entity,
    entry: LogEntry<Entity>,
}

impl Deref for EffectMessage {
    type Target = LogEntry<Entity>;

    fn deref(&self) -> &LogEntry<Entity> {
        &self.entry
    }
}

pub(crate) fn are_wanted(world: &World) -> bool {
    world.contains_resource::<Messages<EffectMessage>>()
}

/// Turns the table's log on, if there is a table yet and the app wants messages.
pub(crate) fn record(world: &mut World) {
    if are_wanted(world)
        && let Some(mut table) = world.get_resource_mut::<EffectTable>()
    {
        table.effects.record_events(true);
    }
}

pub(crate) fn publish(world: &mut World) {
    if !are_wanted(world) {
        return;
    }
    // What observers cause is published too, up to a limit, since they might never stop.
    for _ in 0..MAX_DEPTH {
        let entries: Vec<_> = EffectTable::of_mut(world).effects.drain_events().collect();
        if entries.is_empty() {
            return;
        }
        for entry in entries {
            let mut message = EffectMessage { entity: entry.entity, entry };
            world.trigger_ref(&mut message);
            world.write_message(message);
        }
        world.flush();
    }
    log::error!(
        "observers of `EffectMessage` have set each other off {MAX_DEPTH} times in a row; \
         what they caused last is published next time"
    );
}
