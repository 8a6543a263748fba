//! The page that shows every shape with every override.

use crate::live::FromFiles;
use crate::room::{play_button, scrubber};
use crate::stage::Stage;
use crate::theme;
use effect_core::FixedStep;
use effect_vfx::{Camera, Color, DrawList, Footprint, Gallery, Mesh, Pattern, Point};
use eframe::egui::scroll_area::ScrollSource;
use eframe::egui::style::ScrollStyle;
use eframe::egui::{CentralPanel, Label, Panel, Pos2, Rect, ScrollArea, Ui, UiBuilder, pos2, vec2};
use std::path::Path;
use std::time::Duration;

const HZ: u32 = 32;

/// Every cell starts over after this many ticks.
const LOOP: u64 = 4 * HZ as u64;

/// The floor is tipped back so that the height of a burst shows, which shortens it by this factor.
const TIPPED: f32 = 0.8;

/// The room for captions, to the left and above.
const CAPTIONS: [f32; 2] = [84.0, 44.0];

pub(crate) struct Showcase {
    gallery: Gallery,
    sword: Mesh,
    clock: FixedStep,
    tick: u64,
    playing: bool,
}

fn read(path: &Path) -> Result<Gallery, String> {
    let placed = |mistake: &dyn std::fmt::Display| format!("{}: {mistake}", path.display());
    let text = std::fs::read_to_string(path).map_err(|error| placed(&error))?;
    let gallery: Gallery = serde_saphyr::from_str(&text).map_err(|error| placed(&error))?;
    let problems: Vec<_> = gallery.problems().iter().map(|problem| placed(problem)).collect();
    if problems.is_empty() { Ok(gallery) } else { Err(problems.join("\n")) }
}

impl FromFiles for Showcase {
    fn load(path: &Path, paused: bool) -> Result<Self, String> {
        let (gallery, clock) = (read(path)?, FixedStep::new(HZ));
        Ok(Showcase { gallery, sword: Mesh::sword(), clock, tick: 0, playing: !paused })
    }

    fn reload(&mut self, path: &Path) -> Result<(), String> {
        read(path).map(|gallery| self.gallery = gallery)
    }

    fn show_tools(&mut self, ui: &mut Ui) {
        let (shapes, overrides) = (self.gallery.shapes.len(), self.gallery.overrides.len());
        ui.label(format!(
            "{shapes} shapes with {overrides} overrides. Drag or scroll to see more."
        ));
    }

    fn show(&mut self, ui: &mut Ui) {
        if self.playing {
            let frame = Duration::from_secs_f32(ui.input(|input| input.stable_dt));
            self.tick = (self.tick + u64::from(self.clock.advance(frame))) % LOOP;
        }
        Panel::bottom("loop").frame(theme::panel(ui)).show(ui, |ui| {
            ui.horizontal(|ui| {
                self.playing = play_button(ui, self.playing);
                if let Some(tick) = scrubber(ui, self.tick, 0..=LOOP - 1) {
                    (self.tick, self.playing) = (tick, false);
                }
            });
        });
        CentralPanel::no_frame().show(ui, |ui| self.grid(ui));
    }
}

/// Keeps each shape's place in sight between its burst and its next warning.
fn outline_cells(gallery: &Gallery, list: &mut DrawList) {
    for (row, shape) in gallery.shapes.iter().enumerate() {
        for column in 0..gallery.overrides.len() {
            let at = gallery.cell(row, column) + shape.show.at;
            list.area(
                Footprint { at, ..shape.show.clone() },
                Pattern::Outline,
                Color::WHITE.faded(0.14),
            );
        }
    }
}

impl Showcase {
    fn grid(&self, ui: &mut Ui) {
        let (gallery, page) = (&self.gallery, ui.max_rect());
        let rect = Rect::from_min_max(page.min + CAPTIONS.into(), page.max);
        ui.painter().rect_filled(page, 0, ui.visuals().panel_fill);
        ui.painter().rect_filled(rect, 0, theme::NIGHT);

        let cells = vec2(gallery.overrides.len() as f32, gallery.shapes.len() as f32 + 0.4);
        let side = ((rect.height() - 16.0) / TIPPED / cells.y).clamp(80.0, 240.0);
        let (cell, scale) = (vec2(side, side * TIPPED), side / gallery.spacing);
        // While every row fits, a mouse's wheel scrolls sideways.
        let area = ScrollArea::new([true, cells.y * cell.y > rect.height() - 15.0])
            .auto_shrink(false)
            .scroll_source(ScrollSource::ALL);
        let inner = &mut ui.new_child(UiBuilder::new().max_rect(rect));
        inner.style_mut().always_scroll_the_only_direction = true;
        inner.spacing_mut().scroll = ScrollStyle::solid();
        let shown = area.show_viewport(inner, |ui, seen| {
            ui.set_min_size((cells * cell).floor());
            let middle = (seen.min + rect.size() / 2.0 - cells * cell / 2.0).to_vec2() / cell;
            let [x, z] = (middle * gallery.spacing).into();
            let mut camera =
                Camera::top_down(Point::ORIGIN, rect.height() / scale, rect.aspect_ratio());
            let eye = [x, 500.0 * TIPPED, z + 500.0 * (1.0 - TIPPED * TIPPED).sqrt()];
            camera.view = Camera::look_at(eye, [x, 0.0, z], 30.0, 1.0).view;

            let (stage, mut list) = (Stage { camera, rect }, DrawList::new(HZ));
            list.begin(self.tick, self.clock.alpha());
            outline_cells(gallery, &mut list);
            gallery.draw(&mut list, &self.sword);
            stage.paint(ui.painter(), list, || {});
            stage
        });

        let centre = |row, column| shown.inner.project(gallery.cell(row, column).raised(0.0));
        let mut caption = |name: &str, at: Pos2, width: f32, strip: Rect| {
            let space = Rect::from_center_size(at, vec2(width, 20.0));
            if strip.intersects(space) {
                let ui = &mut ui.new_child(UiBuilder::new().max_rect(space));
                ui.shrink_clip_rect(strip);
                ui.put(space, Label::new(name).truncate());
            }
        };
        let top = Rect::from_x_y_ranges(rect.x_range(), page.top()..=rect.top());
        for (column, it) in gallery.overrides.iter().enumerate() {
            caption(&it.name, pos2(centre(0, column).x, top.center().y), cell.x, top);
        }
        let left = Rect::from_x_y_ranges(page.left()..=rect.left(), rect.y_range());
        for (row, it) in gallery.shapes.iter().enumerate() {
            caption(&it.name, pos2(left.center().x, centre(row, 0).y), left.width(), left);
        }
    }
}
