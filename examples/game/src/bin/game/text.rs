//! The game in words.

use effect_core::prelude::*;
use game::{Cue, Game, UnitId};

fn with_time_left(effect: Instance<Game>) -> String {
    let left = effect.remaining_secs().map(|left| format!(" {left:.2}s")).unwrap_or_default();
    format!("{}{left}", effect.name())
}

/// A unit's effects, the active one in brackets, each with the time that it has left.
pub(crate) fn effects(game: &Game, id: UnitId) -> String {
    let on = game.effects.on(id);
    let active = on.active().map(|effect| format!("[{}]", with_time_left(effect)));
    let passives = on.iter().filter(|effect| !effect.is_active()).map(with_time_left);
    active.into_iter().chain(passives).collect::<Vec<_>>().join(", ")
}

/// Who holds each of a unit's locks.
pub(crate) fn locks(game: &Game, id: UnitId) -> String {
    let on = game.effects.on(id);
    let frozen: Vec<_> = on.freeze_reasons().map(|effect| effect.name()).collect();
    let disabled: Vec<_> = on.input_reasons().map(|effect| effect.name()).collect();
    let locks = [("frozen", frozen), ("input off", disabled)];
    let held = locks.iter().filter(|(_, holders)| !holders.is_empty());
    let held = held.map(|(lock, holders)| format!("{lock} by {}", holders.join(" and ")));
    held.collect::<Vec<_>>().join("; ")
}

/// A line for a start, an end or a refusal.
pub(crate) fn event(game: &Game, event: &LogEntry<UnitId>) -> Option<String> {
    let what = match event.what {
        Happened::Started => {
            let live = event.id.and_then(|id| game.effects.instance(id));
            let effect = live.map_or(event.name().to_owned(), with_time_left);
            let locks = locks(game, event.entity);
            format!("+ {effect}{}", if locks.is_empty() { locks } else { format!(" ({locks})") })
        }
        Happened::Ended(why) => format!("- {} ({why:?})", event.name()),
        Happened::Refused(why) => format!("! {} is refused: {why}", event.name()),
        _ => return None,
    };
    Some(line(game, event.entity, &what))
}

/// A line for a cue that has begun.
pub(crate) fn cue(game: &Game, Cue(sound, at): Cue) -> String {
    line(game, at, &format!("~ {sound:?}!"))
}

/// A unit's name and health, and then `what`.
pub(crate) fn line(game: &Game, id: UnitId, what: &str) -> String {
    let unit = &game.units[id];
    format!("{:<5} {:>3} hp  {what}", format!("{:?}", unit.role), unit.health)
}
