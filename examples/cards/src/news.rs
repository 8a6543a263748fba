//! The story of a battle, told from the table's event log and the game's own sentences.

use crate::game::{Game, Who};
use crate::rules::{Defeated, Status};
use effect_core::prelude::*;

impl Game {
    /// What has happened since this was last called.
    pub fn take_news(&mut self) -> Vec<String> {
        self.read_log();
        std::mem::take(&mut self.news)
    }

    /// Draining the table's log first keeps its events and the game's in the order they happened.
    pub(crate) fn say(&mut self, sentence: String) {
        self.read_log();
        self.news.push(sentence);
    }

    fn read_log(&mut self) {
        self.news.extend(self.effects.drain_events().filter_map(tell));
    }
}

fn tell(entry: LogEntry<Who>) -> Option<String> {
    let (host, name) = (entry.entity, entry.title().escape_debug());
    Some(match entry.what {
        _ if entry.is::<Defeated>() => return None,
        Happened::StacksChanged { to: 0, .. } => return None,
        Happened::StacksChanged { to, .. } if entry.is::<Status>() => {
            format!("{host} now has {to} {name}.")
        }
        Happened::Pulsed => format!("{host}'s {name} triggers."),
        Happened::Ended(End::Expired) => format!("{host}'s {name} expires."),
        Happened::Ended(End::Removed) => format!("{host}'s {name} is removed."),
        Happened::Refused(Refusal::Cancelled) => format!("{name} fails to reach {host}."),
        _ => return None,
    })
}
