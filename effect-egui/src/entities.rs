//! The page of who has what.

use crate::view::{View, by_name};
use crate::{Chip, details, words};
use effect_core::{Diminishing, EffectWorld, Happened, Instance, LogEntry, On, TagRef};
use egui::collapsing_header::CollapsingState;
use egui::{Button, Frame, Margin, RichText, ScrollArea, Sense, TextStyle, Ui};
use std::collections::HashMap;

/// How many entities, and effects in all, get widgets. The rest are counted.
const MOST_ENTITIES: usize = 100;
const MOST_EFFECTS: usize = 500;

/// How long a refusal stays on an entity's card, and how many do.
const REFUSAL_SECONDS: u32 = 10;
const MOST_REFUSALS: usize = 3;

struct Card<'a, W: EffectWorld> {
    effects: Vec<Instance<'a, W>>,
    refusals: Vec<&'a LogEntry<W::Entity>>,
}

/// Returns the entity whose name was clicked.
pub(crate) fn show<W: EffectWorld>(ui: &mut Ui, view: &View<W>) -> Option<W::Entity> {
    let cards = cards(view);
    if cards.is_empty() {
        ui.weak(if view.effects().is_empty() { "No effects" } else { "No effects match" });
    }
    let (mut clicked, mut room) = (None, MOST_EFFECTS);
    ScrollArea::vertical().id_salt("entities").auto_shrink(false).show(ui, |ui| {
        let mut cards = cards.into_iter();
        for (entity, card) in cards.by_ref().take(MOST_ENTITIES) {
            Frame::group(ui.style()).fill(ui.visuals().faint_bg_color).show(ui, |ui| {
                ui.set_width(ui.available_width());
                let name = Button::new(RichText::new(view.name(entity)).strong()).frame(false);
                if ui.add(name).on_hover_text("Show only this entity").clicked() {
                    clicked = Some(entity);
                }
                locks(ui, view.effects().on(entity));
                let (shown, hidden) = card.effects.split_at(room.min(card.effects.len()));
                room -= shown.len();
                shown.iter().for_each(|&instance| effect(ui, view, instance));
                more(ui, hidden.len(), "effects");
                for entry in card.refusals.iter().rev().take(MOST_REFUSALS) {
                    let text = format!("Tick {}: {}", entry.tick, words::event(view, entry));
                    let color = words::refusal_color(ui.visuals(), entry.what);
                    ui.colored_label(color.unwrap_or_default(), text);
                }
            });
        }
        more(ui, cards.len(), "entities");
    });
    clicked
}

fn cards<'a, W: EffectWorld>(view: &View<'a, W>) -> Vec<(W::Entity, Card<'a, W>)> {
    let blank = || Card { effects: Vec::new(), refusals: Vec::new() };
    let mut cards: HashMap<_, _> = view.selected.iter().map(|&it| (it, blank())).collect();
    for instance in view.effects().iter().filter(|it| view.admits(it.entity(), it)) {
        cards.entry(instance.entity()).or_insert_with(blank).effects.push(instance);
    }
    let recent = view.events(view.ago(REFUSAL_SECONDS));
    for entry in recent.filter(|entry| matches!(entry.what, Happened::Refused(_))) {
        cards.entry(entry.entity).or_insert_with(blank).refusals.push(entry);
    }
    let mut cards: Vec<_> = cards.into_iter().collect();
    cards.sort_by_cached_key(|&(entity, _)| (by_name(&view.name(entity)), format!("{entity:?}")));
    cards
}

fn more(ui: &mut Ui, count: usize, what: &str) {
    if count > 0 {
        ui.weak(format!("{count} more {what}; filter or select to see them"));
    }
}

fn locks<W: EffectWorld>(ui: &mut Ui, on: On<W>) {
    let locks = [
        ("Frozen", words::instances(on.freeze_reasons())),
        ("Movement inputs disabled", words::instances(on.input_reasons())),
    ];
    for (lock, holders) in locks {
        if let Some(holders) = holders {
            ui.colored_label(ui.visuals().hyperlink_color, format!("{lock} by {holders}"));
        }
    }
}

fn effect<W: EffectWorld>(ui: &mut Ui, view: &View<W>, instance: Instance<W>) {
    let id = ui.make_persistent_id(instance.id());
    let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, false);
    let mut chip = ui.horizontal(|ui| {
        let arrow = state.show_toggle_button(ui, egui::collapsing_header::paint_default_icon);
        arrow.accessible_name(format!("Details of {} {}", instance.title(), instance.id()));
        ui.add(Chip::new(instance).with_width(ui.available_width()))
    });
    chip.inner = chip.inner.interact(Sense::click());
    if chip.inner.clicked() {
        state.toggle(ui);
    }
    if let Some(notes) = notes(view, instance) {
        let indent = chip.inner.rect.left() - chip.response.rect.left() + 6.0;
        let margin = Margin { left: indent as i8, right: 0, top: -2, bottom: 2 };
        let size = TextStyle::Body.resolve(ui.style()).size * 0.9;
        Frame::new().outer_margin(margin).show(ui, |ui| ui.label(RichText::new(notes).size(size)));
    }
    state.show_body_indented(&chip.response, ui, |ui| details::show(ui, view, instance));
}

/// What sets an instance apart at a glance.
fn notes<W: EffectWorld>(view: &View<W>, it: Instance<W>) -> Option<String> {
    let mut notes = Vec::new();
    notes.extend(it.is_active().then(|| match it.priority() {
        0 => "active".to_owned(),
        priority => format!("active, priority {priority}"),
    }));
    notes.extend(match it.source() {
        Some(source) if source == it.entity() => None,
        Some(source) => Some(format!("from {}", view.name(source))),
        None => Some("source gone".to_owned()),
    });
    let others = || view.effects().on(it.entity()).iter().filter(|other| other.id() != it.id());
    if it.is_suppressed() {
        let by = others().filter(|by| by.suppressions().iter().any(|tag| it.tags().contains(tag)));
        notes.extend(words::instances(by).map(|by| format!("suppressed by {by}")));
    }
    if it.time_scale() != 1.0 {
        // Whatever scales all the others is itself exempt.
        let exempt = it.others_scaled().any(|(tag, _)| tag.is_none());
        let reaches = |(tag, _): (Option<TagRef>, f64)| tag.is_none_or(|x| it.tags().contains(&x));
        let by =
            others().filter(|by| !exempt && !by.is_suppressed() && by.others_scaled().any(reaches));
        let under = words::instances(by).map(|by| format!(" under {by}")).unwrap_or_default();
        notes.push(match (it.time_scale() * 1000.0).round() / 1000.0 {
            _ if it.is_paused() => format!("paused{under}"),
            scale => format!("{scale}× speed{under}"),
        });
    }
    notes.extend(it.get::<Diminishing>().map(|returns| {
        let tag = returns.tag().name();
        match returns.next_percent(it) {
            0 => format!("the next {tag} is refused"),
            percent => format!("the next {tag} lasts {percent}%"),
        }
    }));
    let parents = words::list(it.parents().map(|parent| view.relative(parent)));
    notes.extend(parents.map(|parents| format!("child of {parents}")));
    (!notes.is_empty()).then(|| notes.join(" · "))
}
