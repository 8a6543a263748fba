//! Remakes every picture of the arena, the inspector and the visuals, with no display.

#[path = "../tests/arena/window.rs"]
mod window;

use arena::Arena;
use clap::Parser;
use effect_core::EffectWorld;
use effect_egui::Inspector;
use effect_vfx::Image;
use eframe::egui::{CentralPanel, Panel};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use raid::Raid;
use std::error::Error;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};
use window::Window;

type Outcome = Result<(), Box<dyn Error>>;

/// Remakes the pictures of the docs.
#[derive(Parser)]
struct Options {
    /// Where to write them
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/images"))]
    folder: PathBuf,
    /// Leave out the pictures of the visuals page
    #[arg(long)]
    only_arena: bool,
}

impl Options {
    fn save(&self, name: &str, shot: image::RgbaImage) -> Outcome {
        let (width, height, mut rgba) = (shot.width(), shot.height(), shot.into_raw());
        // The two lowest bits cannot be seen, and take much of the file.
        rgba.iter_mut().for_each(|value| *value = *value & !3 | *value >> 6);
        let path = self.folder.join(format!("{name}.png"));
        Image { width, height, rgba }.save_png(&path)?;
        println!("wrote {}", path.display());
        Ok(())
    }
}

fn main() -> Outcome {
    let mut options = Options::parse();
    options.folder = std::path::absolute(&options.folder)?;
    fs::create_dir_all(&options.folder)?;
    if !options.only_arena {
        let mut visuals = Command::new(env!("CARGO"));
        visuals.args(["run", "-p", "effect-vfx", "--features", "wgpu", "--example", "visuals"]);
        let status = visuals.arg(&options.folder).status()?;
        if !status.success() {
            return Err(format!("effect-vfx's pictures: {status}").into());
        }
    }
    options.save("arena", raid().0.render()?)?;
    let mut game = open(&["game"]);
    game.play_to(479);
    options.save("arena-game", game.0.render()?)?;
    let mut gallery = open(&["gallery"]);
    gallery.scrub(40);
    options.save("arena-gallery", gallery.0.render()?)?;
    inspector(&options)?;
    mistake(&options)
}

fn open(arguments: &[&str]) -> Window {
    Window::open(Harness::builder().with_size(Arena::SIZE).wgpu(), arguments)
}

/// The boss turns its fire round the floor, while statuses are applied from the top bar.
fn raid() -> Window {
    let mut window = open(&["raid"]);
    let applications = [
        (2230, "mending", "Archer"),
        (2290, "dented", "Archer"),
        (2330, "iron_hide", "Tank"),
        (2360, "dented", "Archer"),
        (2380, "slag_lung", "Mage"),
        (2400, "live_wire", "Archer"),
        (2410, "slag_lung", "Mage"),
        (2420, "mending", "Cleric"),
        (2430, "frost_seed", "Druid"),
        (2440, "mending", "Tank"),
        (2450, "quickstep", "Rogue"),
        (2460, "planted_feet", "Archer"),
        (2480, "shoved", "Archer"),
    ];
    for (tick, template, unit) in applications {
        window.play_to(tick);
        window.apply(template, unit);
    }
    window.play_to(2508);
    let details = window.0.query_all_by_label_contains("Details of Dented").next();
    details.expect("the archer is dented").click_accesskit();
    window.settle();
    window
}

fn mistake(options: &Options) -> Outcome {
    // From inside the folder, so that the picture shows no path of whoever made it.
    let (folder, home) = (tempfile::tempdir()?, env::current_dir()?);
    env::set_current_dir(&folder)?;
    let templates = include_str!("../game.yaml");
    fs::write("game.yaml", templates)?;
    let harness = Harness::builder().with_size([1000.0, 600.0]).wgpu();
    let mut window = Window::open(harness, &["game", "--templates", "game.yaml"]);
    fs::write("game.yaml", templates.replace("class: Drained", "class: Draind"))?;
    window.settle();
    env::set_current_dir(home)?;
    let rgba = window.0.render()?;
    options.save("arena-mistake", image::imageops::crop_imm(&rgba, 0, 0, 1000, 220).to_image())
}

/// The three pages in egui's own style, as a game of one's own would show them.
fn inspector(options: &Options) -> Outcome {
    let mut raid = Raid::load(raid::DATA)?;
    let mut inspector = Inspector::new(raid.effects_mut())
        .with_names(|raid: &Raid, unit| Some(raid.units().get(unit)?.name.clone()));
    (0..1000).for_each(|_| raid.tick(&[]));
    inspector.record(raid.effects_mut());
    let mut harness = Harness::builder().with_size([1300.0, 460.0]).wgpu().build_ui(|ui| {
        Panel::left("entities").exact_size(330.0).show(ui, |ui| inspector.show_entities(ui, &raid));
        Panel::right("events").exact_size(350.0).show(ui, |ui| inspector.show_events(ui, &raid));
        CentralPanel::default_margins().show(ui, |ui| inspector.show_timeline(ui, &raid));
    });
    harness.get_all_by_label_contains("Details of").next().ok_or("no effects")?.click_accesskit();
    harness.run();
    options.save("arena-inspector", harness.render()?)
}
