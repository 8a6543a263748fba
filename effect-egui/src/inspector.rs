//! The inspector's state and its public face.

use crate::journal::{Bookmark, Journal};
use crate::view::View;
use crate::{entities, events, timeline};
use effect_core::{EffectWorld, Effects, LogEntry};
use egui::{TextEdit, Ui};

/// Shows a world's effects and what has happened to them.
///
/// Call [`record`](Self::record) and [`show`](Self::show) each frame, or lay out the three pages
/// yourself. Drawing takes time in proportion to the live instances and the kept events, and a page
/// that is not shown costs nothing.
pub struct Inspector<W: EffectWorld> {
    /// If set, every page shows this entity alone. Set it from your own picking.
    pub selected: Option<W::Entity>,
    journal: Journal<W::Entity>,
    names: fn(&W, W::Entity) -> Option<String>,
    filter: String,
    page: Page,
    /// How much of the past the timeline shows.
    seconds: u32,
    events: events::Options,
}

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Entities,
    Timeline,
    Events,
}

impl<W: EffectWorld> Inspector<W> {
    /// An inspector of `effects`, whose event log it turns on.
    pub fn new(effects: &mut Effects<W>) -> Self {
        effects.record_events(true);
        Inspector {
            selected: None,
            journal: Journal::new(effects.current_tick()),
            names: |_, _| None,
            filter: String::new(),
            page: Page::Entities,
            seconds: 15,
            events: events::Options::default(),
        }
    }

    /// Names entities. `None` falls back on the key's `Debug`. The log also asks about entities
    /// that have been despawned.
    pub fn with_names(self, names: fn(&W, W::Entity) -> Option<String>) -> Self {
        Inspector { names, ..self }
    }

    /// Keeps the latest `events` entries of the log, in place of 20,000.
    pub fn with_capacity(mut self, events: usize) -> Self {
        self.journal.capacity = events;
        self
    }

    /// Drains the table's event log, and returns a bookmark of this moment.
    pub fn record(&mut self, effects: &mut Effects<W>) -> Bookmark {
        // A table that was cloned or loaded has its log off.
        effects.record_events(true);
        self.record_entries(effects.current_tick(), effects.drain_events())
    }

    /// [`record`](Self::record), for a game that drains the log itself. `now` is the table's
    /// [`current_tick`](Effects::current_tick).
    pub fn record_entries(
        &mut self,
        now: u64,
        entries: impl IntoIterator<Item = LogEntry<W::Entity>>,
    ) -> Bookmark {
        self.journal.record(now, entries.into_iter())
    }

    /// Follows the world to a snapshot: call it right after restoring one, with the bookmark that
    /// was taken with it.
    ///
    /// Later events are hidden, and come back on a seek forwards. They are forgotten, and their
    /// bookmarks void, once the world ticks or logs anything new.
    pub fn seek(&mut self, effects: &mut Effects<W>, bookmark: Bookmark) {
        // What has not been drained belongs to the moment that was left.
        effects.record_events(false);
        effects.record_events(true);
        self.journal.seek(bookmark);
    }

    /// The kept events up to the present, oldest first.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = &LogEntry<W::Entity>> {
        self.journal.since(0)
    }

    /// Shows the filter, and the three pages as tabs.
    pub fn show(&mut self, ui: &mut Ui, world: &W) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.page, Page::Entities, "Entities");
            ui.selectable_value(&mut self.page, Page::Timeline, "Timeline");
            ui.selectable_value(&mut self.page, Page::Events, "Events");
        });
        self.show_filter(ui, world);
        ui.separator();
        match self.page {
            Page::Entities => self.show_entities(ui, world),
            Page::Timeline => self.show_timeline(ui, world),
            Page::Events => self.show_events(ui, world),
        }
    }

    /// Shows the box that narrows every page by entity, effect or tag, and a button to clear the
    /// selection.
    pub fn show_filter(&mut self, ui: &mut Ui, world: &W) {
        ui.horizontal(|ui| {
            if let Some(entity) = self.selected {
                let name = self.view(world).name(entity);
                if ui.button(format!("Only {name}  ×")).on_hover_text("Show everyone").clicked() {
                    self.selected = None;
                }
            }
            let filter = TextEdit::singleline(&mut self.filter).desired_width(f32::INFINITY);
            ui.add(filter.hint_text("Filter by entity, effect or tag"));
        });
    }

    /// Shows each entity's locks, effects and latest refusals.
    pub fn show_entities(&mut self, ui: &mut Ui, world: &W) {
        self.selected = entities::show(ui, &self.view(world)).or(self.selected);
    }

    /// Shows the last seconds as bars, with the time that live effects have left.
    pub fn show_timeline(&mut self, ui: &mut Ui, world: &W) {
        self.seconds = timeline::show(ui, &self.view(world), self.seconds);
    }

    /// Shows the event log as a list.
    pub fn show_events(&mut self, ui: &mut Ui, world: &W) {
        self.events = events::show(ui, &self.view(world), self.events);
    }

    fn view<'a>(&'a self, world: &'a W) -> View<'a, W> {
        let filter = self.filter.trim().to_lowercase();
        View { world, journal: &self.journal, names: self.names, selected: self.selected, filter }
    }
}
