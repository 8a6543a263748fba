//! All that is known of one instance.

use crate::view::View;
use crate::words;
use effect_core::{EffectWorld, Instance, TagRef, ticks};
use egui::{Grid, Label, RichText, Ui};
use std::fmt::{self, Debug, Write};

/// The most bytes of one instance's fields that are put into words.
const MOST_TEXT: usize = 16_384;

pub(crate) fn show<W: EffectWorld>(ui: &mut Ui, view: &View<W>, it: Instance<W>) {
    let tags = |tags: &[TagRef]| {
        let names: Vec<_> = tags.iter().map(|tag| tag.name()).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    let scaled = it.others_scaled().map(|(tag, scale)| {
        format!("{} by {scale}", tag.map_or("every other effect", TagRef::name))
    });
    let rows = [
        ("class", Some(format!("{} {}", it.name(), it.id()))),
        ("template", it.template().map(str::to_owned)),
        ("source", Some(it.source().map_or("despawned".to_owned(), |source| view.name(source)))),
        ("elapsed", Some(ticks(it.elapsed_ticks()).to_string())),
        ("left", Some(it.remaining().to_string())),
        ("period", it.period().map(|period| period.to_string())),
        ("stacking", Some(words::stacking(it.stacking()))),
        ("tags", tags(it.tags())),
        ("immune to", tags(it.immunities())),
        ("suppresses", tags(it.suppressions())),
        ("scales time of", words::list(scaled)),
        ("children", words::list(it.children().map(|child| view.relative(child)))),
    ];
    let fields = it.fields().map(|fields| split(&fields));
    Grid::new(it.id()).num_columns(2).min_row_height(0.0).show(ui, |ui| {
        let mut row = |name: RichText, value: RichText| {
            ui.label(name);
            ui.add(Label::new(value.strong()).wrap());
            ui.end_row();
        };
        for (name, value) in rows {
            value.into_iter().for_each(|value| row(name.into(), value.into()));
        }
        match fields {
            None => row("fields".into(), "derive Debug to see them".into()),
            Some(fields) => fields.into_iter().for_each(|(name, value)| {
                row(RichText::new(name).monospace(), RichText::new(value).monospace());
            }),
        }
    });
}

/// Names and values, one line each. In `{:#?}`, a line that is indented once begins a field.
fn split(fields: &dyn Debug) -> Vec<(String, String)> {
    let mut text = Bounded(String::new());
    if write!(text, "{fields:#?}").is_err() {
        text.0.push('…');
    }
    let mut rows: Vec<String> = Vec::new();
    for line in text.0.lines().filter_map(|line| line.strip_prefix("    ")) {
        match rows.last_mut() {
            Some(row) if line.starts_with([' ', '}', ']', ')']) => append(row, line.trim_start()),
            _ => rows.push(line.to_owned()),
        }
    }
    if rows.is_empty() {
        // A unit struct, a unit variant, or a `Debug` that was written by hand.
        return vec![("value".to_owned(), text.0)];
    }
    let named = rows.iter().enumerate().map(|(position, row)| {
        let row = row.trim_end_matches(',');
        match row.split_once(": ").and_then(|(key, value)| Some((name_in(key)?, value))) {
            Some((name, value)) => (name.to_owned(), value.to_owned()),
            None => (position.to_string(), row.to_owned()),
        }
    });
    named.collect()
}

/// The name of a field, bare or in quotes. The start of a string that holds a colon is neither.
fn name_in(key: &str) -> Option<&str> {
    let name = key.strip_prefix('"').map_or(Some(key), |quoted| quoted.strip_suffix('"'))?;
    name.chars().all(|it| it.is_alphanumeric() || "_#".contains(it)).then_some(name)
}

/// Joins a line of a nested value on to the last, as `{:?}` would have.
fn append(row: &mut String, line: &str) {
    if line.starts_with(['}', ']', ')']) && row.ends_with(',') {
        row.pop();
    }
    if !row.ends_with(['[', '(']) && !line.starts_with([']', ')']) {
        row.push(' ');
    }
    row.push_str(line);
}

/// Stops the formatting of a huge field, which would otherwise stall every frame.
struct Bounded(String);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = text.floor_char_boundary(MOST_TEXT - self.0.len());
        self.0.push_str(&text[..fits]);
        if fits == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}
