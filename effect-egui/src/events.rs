//! The page that lists the event log.

use crate::view::View;
use crate::words;
use effect_core::{EffectWorld, Happened};
use egui::{Label, RichText, ScrollArea, TextStyle, Ui};

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pulses: bool,
    only_refusals: bool,
}

impl Options {
    fn admit(self, what: Happened) -> bool {
        match what {
            Happened::Refused(_) => true,
            _ if self.only_refusals => false,
            Happened::Pulsed => self.pulses,
            // These come with every start and end, and add nothing to them.
            Happened::StacksChanged { from: 0, to: 1 } | Happened::StacksChanged { to: 0, .. } => {
                false
            }
            _ => true,
        }
    }
}

pub(crate) fn show<W: EffectWorld>(ui: &mut Ui, view: &View<W>, mut options: Options) -> Options {
    ui.horizontal(|ui| {
        ui.checkbox(&mut options.pulses, "Pulses");
        ui.checkbox(&mut options.only_refusals, "Only refusals");
    });
    let entries: Vec<_> = view.events(0).filter(|entry| options.admit(entry.what)).collect();
    if entries.is_empty() {
        ui.weak("No events");
    }
    let area = ScrollArea::vertical().id_salt("events").auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, ui.text_style_height(&TextStyle::Body), entries.len(), |ui, rows| {
        for entry in &entries[rows] {
            let (name, what) = (view.name(entry.entity), words::event(view, entry));
            let color = words::refusal_color(ui.visuals(), entry.what);
            let text = RichText::new(format!("{}   {name}: {what}", entry.tick));
            ui.add(Label::new(text.color(color.unwrap_or(ui.visuals().text_color()))).truncate());
        }
    });
    options
}
