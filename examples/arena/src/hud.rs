//! What lies over the stage: each unit's health and statuses, the banner, and the keys.

use crate::scenes::Figure;
use crate::stage::Stage;
use crate::theme;
use effect_core::prelude::*;
use effect_egui::Chip;
use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align, Align2, Color32, FontId, Key, Layout, Painter, Rect, RichText, Sense, StrokeKind, Ui,
    UiBuilder, WidgetInfo, pos2, vec2,
};

const FRAME_WIDTH: f32 = 215.0;
const MARGIN: f32 = 12.0;

/// A unit with more statuses shows a count of the rest.
const MOST_CHIPS: usize = 6;

/// Up to this many frames stand in a row above the floor. More make a column beside it.
const ROW: usize = 3;

/// The part of the stage that the HUD leaves to the floor.
pub(crate) fn free_space(stage: Rect, units: usize) -> Rect {
    let corner = if units <= ROW { vec2(0.0, 120.0) } else { vec2(FRAME_WIDTH, 34.0) };
    Rect::from_min_max(stage.min + corner, stage.max - vec2(0.0, 20.0)).shrink(MARGIN)
}

/// Returns the unit that was clicked.
pub(crate) fn show_frames<W: EffectWorld<Entity = usize>>(
    ui: &mut Ui,
    stage: Rect,
    figures: &[Figure],
    effects: &Effects<W>,
    selected: Option<usize>,
) -> Option<usize> {
    let mut width = FRAME_WIDTH;
    let (mut clicked, mut corner) = (None, stage.min + vec2(MARGIN, MARGIN));
    if figures.len() <= ROW {
        let count = figures.len() as f32;
        width = width.min((stage.width() - MARGIN) / count - MARGIN).max(60.0);
        corner = stage.center_top() + vec2((MARGIN - (width + MARGIN) * count) / 2.0, 60.0);
    }
    for (unit, figure) in figures.iter().enumerate() {
        // Whoever finds no room here still has a figure to click.
        if corner.y > stage.bottom() - 68.0 {
            break;
        }
        let space = Rect::from_min_size(corner, vec2(width, stage.height()));
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(unit).max_rect(space));
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        ui.spacing_mut().interact_size.y = 0.0;
        if health(ui, figure, selected == Some(unit)) {
            clicked = Some(unit);
        }
        ui.horizontal_wrapped(|ui| {
            let statuses = effects.on(unit).for_display();
            for &status in statuses.iter().take(MOST_CHIPS) {
                let chip = Chip::new(status).with_timer(status.look().shows_timer());
                ui.add(chip.with_font(FontId::proportional(11.5)));
            }
            if statuses.len() > MOST_CHIPS {
                ui.small(format!("+{}", statuses.len() - MOST_CHIPS));
            }
        });
        if figures.len() <= ROW {
            corner.x += width + MARGIN;
        } else {
            // Room for two rows of chips, so that the frames seldom shift.
            corner.y +=
                (ui.min_rect().height() + 8.0).max((stage.height() - 40.0) / 8.0).min(120.0);
        }
    }
    clicked
}

fn health(ui: &mut Ui, figure: &Figure, selected: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::click());
    let Figure { name, health, max_health, .. } = figure;
    let told = || format!("{name}: {health} of {max_health} health");
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, told()));
    let painter = ui.painter();
    let color = theme::color(effect_vfx::Color { a: 255, ..figure.color });
    bar(painter, rect, figure.share_of_health(), theme::NIGHT.lerp_to_gamma(color, 0.55));
    if selected || response.hovered() {
        painter.rect_stroke(rect, 4, (1.5, Color32::WHITE), StrokeKind::Inside);
    }
    let (inner, font) = (rect.shrink(7.0), FontId::proportional(13.5));
    painter.text(inner.left_center(), Align2::LEFT_CENTER, name, font.clone(), Color32::WHITE);
    painter.text(inner.right_center(), Align2::RIGHT_CENTER, health, font, Color32::WHITE);
    response.clicked()
}

pub(crate) fn bar(painter: &Painter, rect: Rect, share: f32, color: Color32) {
    let round = (rect.height() / 2.0).min(4.0);
    let edge = (1.0, Color32::from_black_alpha(200));
    painter.rect(rect, round, Color32::from_rgb(32, 36, 48), edge, StrokeKind::Outside);
    let filled = rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0));
    painter.with_clip_rect(filled).rect_filled(rect, round, color);
}

pub(crate) fn show_banner(ui: &mut Ui, stage: &Stage, banner: Option<(&str, Option<f32>)>) {
    let Some((text, progress)) = banner else { return };
    let centre = pos2(stage.project([0.0; 3]).x, stage.rect.top() + 18.0);
    let space = Rect::from_center_size(centre, vec2(640.0, 24.0));
    let layout = Layout::top_down(Align::Center);
    let label = &mut ui.new_child(UiBuilder::new().max_rect(space).layout(layout));
    label.label(RichText::new(text).size(17.0).color(theme::GOLD));
    if let Some(progress) = progress {
        let rect = Rect::from_center_size(centre + vec2(0.0, 15.0), vec2(240.0, 5.0));
        bar(ui.painter(), rect, progress, theme::GOLD);
    }
}

/// Returns whether the keyboard should drive `name`.
pub(crate) fn show_keys(
    ui: &mut Ui,
    stage: Rect,
    name: &str,
    buttons: &[(Key, &str)],
    mut playing: bool,
) -> bool {
    let row = stage.shrink2(vec2(MARGIN, 6.0)).with_min_y(stage.bottom() - 26.0);
    let layout = Layout::left_to_right(Align::Center);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(row).layout(layout));
    ui.checkbox(&mut playing, format!("Play as {name}"));
    let keys = buttons.iter().map(|(key, what)| format!(" · {} {what}", key.name()));
    ui.weak(format!("WASD walk{}", keys.collect::<String>()));
    playing
}
