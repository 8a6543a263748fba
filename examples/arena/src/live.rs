//! A page that follows its files: it reloads when they change, and shows their mistakes.

use crate::theme;
use eframe::egui::style::ScrollStyle;
use eframe::egui::{Align, CentralPanel, Label, Layout, Panel, RichText, ScrollArea, Ui};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

const POLL: Duration = Duration::from_millis(250);

/// A page that is made from a file or a folder.
pub(crate) trait FromFiles: Sized {
    fn load(path: &Path, paused: bool) -> Result<Self, String>;
    /// After an error, nothing has changed.
    fn reload(&mut self, path: &Path) -> Result<(), String>;
    fn show_tools(&mut self, ui: &mut Ui);
    fn show(&mut self, ui: &mut Ui);
}

/// Each file's name, size and time of change.
type Stamps = Vec<(PathBuf, u64, Option<SystemTime>)>;

pub(crate) struct Live<T> {
    path: PathBuf,
    paused: bool,
    /// `None` until the files have loaded once.
    page: Option<T>,
    mistakes: Option<String>,
    reloads: u32,
    stamps: Option<Stamps>,
    next_poll: f64,
}

impl<T: FromFiles> Live<T> {
    pub(crate) fn new(path: PathBuf, paused: bool) -> Self {
        Live { path, paused, page: None, mistakes: None, reloads: 0, stamps: None, next_poll: 0.0 }
    }

    pub(crate) fn show_tools(&mut self, ui: &mut Ui) {
        self.poll(ui);
        self.page.iter_mut().for_each(|page| page.show_tools(ui));
        let name = self.path.iter().rev().take(2).collect::<Vec<_>>().into_iter().rev();
        let name: PathBuf = name.collect();
        let status = match self.reloads {
            0 => format!("Watching {}", name.display()),
            count => format!("Watching {} · reload {count}", name.display()),
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(Label::new(RichText::new(status).weak()).truncate())
                .on_hover_text(self.path.display().to_string());
        });
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        if let Some(mistakes) = &self.mistakes {
            let heading = match self.page {
                Some(_) => "These files have mistakes. The last good version stays in use.",
                None => "These files have mistakes. This page opens once they are mended.",
            };
            Panel::top("mistakes").frame(theme::panel(ui).fill(theme::ALARM)).show(ui, |ui| {
                ui.strong(heading);
                ui.spacing_mut().scroll = ScrollStyle::solid();
                let area = ScrollArea::vertical().min_scrolled_height(120.0).max_height(120.0);
                area.auto_shrink([false, true]).show(ui, |ui| {
                    ui.label(RichText::new(mistakes).monospace().strong());
                });
            });
        }
        match &mut self.page {
            Some(page) => page.show(ui),
            None => _ = CentralPanel::default_margins().show(ui, |_| {}),
        }
    }

    /// Polls, since a watch on a file is lost when an editor saves by renaming another over it.
    fn poll(&mut self, ui: &Ui) {
        ui.ctx().request_repaint_after(POLL);
        let now = ui.input(|input| input.time);
        if now < self.next_poll {
            return;
        }
        self.next_poll = now + POLL.as_secs_f64();
        let mut stamps = Stamps::new();
        stamp(&self.path, 2, &mut stamps);
        stamps.sort();
        if self.stamps.replace(stamps) == self.stamps {
            return;
        }
        let loaded = match &mut self.page {
            Some(page) => page.reload(&self.path).map(|()| self.reloads += 1),
            None => T::load(&self.path, self.paused).map(|page| self.page = Some(page)),
        };
        self.mistakes = loaded.err();
    }
}

/// What cannot be read is left out, and its loader will say why.
fn stamp(path: &Path, depth: u8, stamps: &mut Stamps) {
    let Ok(about) = path.metadata() else { return };
    if !about.is_dir() {
        stamps.push((path.to_owned(), about.len(), about.modified().ok()));
    } else if depth > 0 {
        let entries = path.read_dir().into_iter().flatten().flatten();
        // Editors keep hidden files beside the ones that they have open.
        let shown = entries.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
        shown.for_each(|entry| stamp(&entry.path(), depth - 1, stamps));
    }
}
