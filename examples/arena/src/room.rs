//! The page of one game: its stage, the inspector, and the controls of time.

use crate::keyboard::{self, Controls};
use crate::live::FromFiles;
use crate::scenes::Scene;
use crate::session::{FASTEST, Session};
use crate::stage::Stage;
use crate::{figures, hud, theme};
use effect_core::prelude::*;
use effect_vfx::DrawList;
use eframe::egui::{
    Button, CentralPanel, ComboBox, Key, Label, Panel, RichText, Slider, Ui, Vec2, vec2,
};
use std::path::Path;
use std::time::Duration;

const SPEEDS: [f32; 4] = [0.1, 0.5, 1.0, FASTEST as f32];

pub(crate) struct Room<S: Scene> {
    session: Session<S>,
    speed: f32,
    template: String,
    target: usize,
    /// What became of the last application or restart.
    outcome: Result<String, String>,
    showing_events: bool,
}

impl<S: Scene> FromFiles for Room<S> {
    fn load(path: &Path, paused: bool) -> Result<Self, String> {
        let mut session = Session::<S>::load(path)?;
        if !paused {
            session.play();
        }
        Ok(Room {
            target: session.scene.players().start,
            session,
            speed: 1.0,
            template: String::new(),
            outcome: Ok(String::new()),
            showing_events: false,
        })
    }

    fn reload(&mut self, _: &Path) -> Result<(), String> {
        self.session.reload()
    }

    fn show_tools(&mut self, ui: &mut Ui) {
        let (scene, units) = (&self.session.scene, self.session.scene.figures(1.0));
        let ids = || scene.catalog().templates().map(|template| template.id());
        if scene.catalog().get(&self.template).is_none() {
            self.template = ids().next().unwrap_or_default().to_owned();
        }
        let list = |name| ComboBox::from_id_salt(name).width(150.0).height(640.0);
        let templates = list("template").selected_text(&self.template).show_ui(ui, |ui| {
            ids().for_each(|id| _ = ui.selectable_value(&mut self.template, id.to_owned(), id));
        });
        templates.response.accessible_name("Template");
        ui.label("on");
        // A restart may have brought a smaller party.
        self.target = self.target.min(units.len() - 1);
        let name = |unit: usize| units[unit].name.as_str();
        list("unit").show_index(ui, &mut self.target, units.len(), name).accessible_name("Unit");

        if ui.add_enabled(!self.template.is_empty(), Button::new("Apply")).clicked() {
            self.outcome =
                self.session.apply(self.target, &self.template).and_then(|it| match it {
                    Attached::Started(id) => Ok(format!("Started {id}")),
                    Attached::Merged(id) => Ok(format!("Merged into {id}")),
                    Attached::Unchanged(id) => Ok(format!("Left {id} unchanged")),
                    Attached::Refused(why) => Err(format!("Refused: {why}")),
                });
        }
        let outcome = match &self.outcome {
            Ok(text) => RichText::new(text),
            Err(text) => RichText::new(text).color(ui.visuals().warn_fg_color),
        };
        ui.add(Label::new(outcome).truncate());
    }

    fn show(&mut self, ui: &mut Ui) {
        self.run(ui);
        let side = Panel::right("inspector").frame(theme::panel(ui));
        side.default_size(330.0).size_range(240.0..=640.0).show(ui, |ui| self.inspect(ui));
        let foot = Panel::bottom("time").frame(theme::panel(ui)).resizable(true);
        foot.default_size(230.0).size_range(110.0..=480.0).show(ui, |ui| {
            ui.horizontal(|ui| self.transport(ui));
            self.session.inspector.show_timeline(ui, self.session.scene.world());
        });
        CentralPanel::no_frame().show(ui, |ui| self.stage(ui));
    }
}

impl<S: Scene> Room<S> {
    fn run(&mut self, ui: &Ui) {
        let unit = self.playable();
        let session = &mut self.session;
        session.controls.read(ui.ctx(), S::BUTTONS);
        if session.controls != Controls::default() {
            session.player = session.player.or(Some(unit));
        }
        let frame = ui.input(|input| input.stable_dt).min(0.25);
        session.advance(Duration::from_secs_f32(frame * self.speed));
        // Reading files for every tick that a drag passes over would make scrubbing stutter.
        if !ui.input(|input| input.pointer.any_down()) {
            session.catch_up();
        }
    }

    /// The unit that the keyboard drives, or would.
    fn playable(&self) -> usize {
        let players = self.session.scene.players();
        let target = Some(self.target).filter(|unit| players.contains(unit));
        self.session.player.or(target).unwrap_or(players.start)
    }

    fn inspect(&mut self, ui: &mut Ui) {
        let Session { inspector, scene, .. } = &mut self.session;
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.showing_events, false, "Entities");
            ui.selectable_value(&mut self.showing_events, true, "Events");
        });
        inspector.show_filter(ui, scene.world());
        ui.add_space(2.0);
        if self.showing_events {
            inspector.show_events(ui, scene.world());
        } else {
            inspector.show_entities(ui, scene.world());
        }
    }

    fn transport(&mut self, ui: &mut Ui) {
        let session = &mut self.session;
        if ui.button("Restart").clicked() {
            let refusal = |_| "Cannot restart until the files are mended".to_owned();
            self.outcome = session.restart().map(|()| String::new()).map_err(refusal);
        }
        if button(ui, "Back", Key::Comma) {
            session.seek(session.tick().saturating_sub(1));
        }
        match (play_button(ui, session.is_playing()), session.is_playing()) {
            (true, false) => session.play(),
            (false, _) => session.pause(),
            (true, true) => {}
        }
        if button(ui, "Step", Key::Period) {
            session.pause();
            session.step();
        }
        ui.separator();
        for speed in SPEEDS {
            ui.selectable_value(&mut self.speed, speed, format!("{speed}×"));
        }
        ui.separator();
        if let Some(tick) = scrubber(ui, session.tick(), session.recorded()) {
            session.seek(tick);
        }
    }

    fn stage(&mut self, ui: &mut Ui) {
        let (rect, alpha, unit) = (ui.max_rect(), self.session.alpha(), self.playable());
        let scene = &self.session.scene;
        let (floor, figures) = (scene.floor(), scene.figures(alpha));
        let stage = Stage::framing(&floor, rect, hud::free_space(rect, figures.len()));
        let mut list = DrawList::new(self.session.effects().hz());
        scene.draw(&mut list, alpha);
        let selected = self.session.inspector.selected;
        if let Some(figure) = selected.and_then(|unit| figures.get(unit)) {
            list.ring(figure.at, 0.45 + 0.7 * figure.size, effect_vfx::Color::WHITE);
        }
        let list = figures::with_markers_lifted(&list, alpha, &figures);
        stage.paint_backdrop(ui.painter(), &floor);
        stage.paint(ui.painter(), list, || figures::paint(ui.painter(), &stage, &figures));

        let picked = figures::show_plates(ui, &stage, &figures);
        let framed = hud::show_frames(ui, rect, &figures, self.session.effects(), selected);
        hud::show_banner(ui, &stage, scene.banner());
        if let Some(unit) = picked.or(framed) {
            self.session.inspector.selected = (selected != Some(unit)).then_some(unit);
            self.target = unit;
        }
        if let Some(figure) = figures.get(unit) {
            let playing = self.session.player.is_some();
            let playing = hud::show_keys(ui, rect, &figure.name, S::BUTTONS, playing);
            self.session.player = playing.then_some(unit);
        }
    }
}

const BUTTON: Vec2 = vec2(56.0, 0.0);

fn button(ui: &mut Ui, text: &str, key: Key) -> bool {
    let response = ui.add(Button::new(text).min_size(BUTTON));
    response.on_hover_text(format!("Key: {}", key.name())).clicked()
        || keyboard::pressed(ui.ctx(), key)
}

/// Returns whether time should now run, and keeps the frames coming while it does.
pub(crate) fn play_button(ui: &mut Ui, playing: bool) -> bool {
    let playing = playing != button(ui, if playing { "Pause" } else { "Play" }, Key::P);
    if playing {
        ui.ctx().request_repaint();
    }
    playing
}

/// Fills the rest of the row. Returns the tick that was asked for.
pub(crate) fn scrubber(ui: &mut Ui, now: u64, ticks: std::ops::RangeInclusive<u64>) -> Option<u64> {
    let mut tick = now;
    ui.spacing_mut().slider_width = (ui.available_width() - 130.0).max(40.0);
    let slider = ui.add(Slider::new(&mut tick, ticks.clone()).show_value(false).smart_aim(false));
    let held = slider.accessible_name("Scrub").is_pointer_button_down_on();
    ui.label(format!("Tick {tick} of {}", ticks.end()));
    (held || tick != now).then_some(tick)
}
