//! The window, and its three pages.

use crate::gallery::Showcase;
use crate::live::Live;
use crate::room::Room;
use crate::scenes::Brawl;
use crate::{stage, theme};
use eframe::egui::{Panel, RichText, Ui};
use raid::Raid;
use std::path::PathBuf;

/// A file of this repository, by its path from the root.
fn in_repository(path: &str) -> PathBuf {
    let mut root = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    root.pop();
    root.with_file_name(path)
}

/// Play, pause, rewind and inspect the example games. Edits to their files show at once.
#[derive(Clone, Debug, clap::Parser)]
pub struct Options {
    /// What to open first
    #[arg(value_enum, default_value_t)]
    pub page: Page,
    /// Start paused
    #[arg(long)]
    pub paused: bool,
    /// The raid's data folder
    #[arg(long, value_name = "FOLDER", default_value = raid::DATA)]
    pub raid: PathBuf,
    /// The templates that can be applied in the game
    #[arg(long, value_name = "FILE", default_value_os_t = in_repository("examples/arena/game.yaml"))]
    pub templates: PathBuf,
    /// The gallery's shapes and overrides
    #[arg(long, value_name = "FILE", default_value_os_t = in_repository("effect-vfx/gallery.yaml"))]
    pub gallery: PathBuf,
}

/// What the window shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Page {
    /// The boss fight
    #[default]
    Raid,
    /// The 32 Hz brawl
    Game,
    /// Every shape with every override
    Gallery,
}

/// The whole program, as an eframe app. A page that is not on show stands still.
pub struct Arena {
    page: Page,
    raid: Live<Room<Raid>>,
    game: Live<Room<Brawl>>,
    gallery: Live<Showcase>,
}

impl Arena {
    /// The size of the window, in points.
    pub const SIZE: [f32; 2] = [1400.0, 880.0];

    /// Prewarms the renderer. A page's files are read when it is first shown.
    pub fn new(context: &eframe::CreationContext<'_>, options: Options) -> Self {
        theme::install(&context.egui_ctx);
        context.wgpu_render_state.iter().for_each(stage::install);
        Arena {
            page: options.page,
            raid: Live::new(options.raid, options.paused),
            game: Live::new(options.templates, options.paused),
            gallery: Live::new(options.gallery, options.paused),
        }
    }
}

impl eframe::App for Arena {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        Panel::top("pages").frame(theme::panel(ui)).show(ui, |ui| {
            ui.horizontal(|ui| {
                let pages =
                    [(Page::Raid, "Raid"), (Page::Game, "Game"), (Page::Gallery, "Gallery")];
                for (page, name) in pages {
                    ui.selectable_value(&mut self.page, page, RichText::new(name).size(15.0));
                }
                ui.separator();
                match self.page {
                    Page::Raid => self.raid.show_tools(ui),
                    Page::Game => self.game.show_tools(ui),
                    Page::Gallery => self.gallery.show_tools(ui),
                }
            });
        });
        match self.page {
            Page::Raid => self.raid.show(ui),
            Page::Game => self.game.show(ui),
            Page::Gallery => self.gallery.show(ui),
        }
    }
}
