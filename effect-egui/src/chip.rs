//! One effect as a small bar.

use crate::words;
use effect_core::{EffectWorld, Instance};
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Color32, FontId, Rect, Response, Sense, StrokeKind, TextStyle, Ui, Widget, WidgetInfo, pos2,
    vec2,
};

/// A widget for one effect: its title, stacks and time left, on a bar that drains.
///
/// It is grey while the effect is suppressed. Its colour follows from the title, so it is the same
/// in every run and in the timeline.
#[must_use = "add it with `ui.add(chip)`"]
pub struct Chip {
    title: String,
    time: Option<String>,
    left: f32,
    color: Color32,
    width: Option<f32>,
    font: Option<FontId>,
}

impl Chip {
    /// A chip as wide as its text.
    pub fn new<W: EffectWorld>(instance: Instance<W>) -> Self {
        let title = match instance.stacks() {
            1 => instance.title().to_owned(),
            stacks => format!("{} ×{stacks}", instance.title()),
        };
        let resting = instance.is_suppressed();
        Chip {
            title,
            time: words::time_left(instance),
            left: instance.fraction_left().unwrap_or(1.0),
            color: if resting { Color32::GRAY } else { color_of(instance.title()) },
            width: None,
            font: None,
        }
    }

    /// Fixes the width. A title that does not fit is cut short.
    pub fn with_width(self, width: f32) -> Self {
        Chip { width: Some(width), ..self }
    }

    /// Whether to show the time left, and to drain the bar. A HUD passes its look's
    /// [`shows_timer`](effect_core::Look::shows_timer).
    pub fn with_timer(self, shown: bool) -> Self {
        if shown { self } else { Chip { time: None, left: 1.0, ..self } }
    }

    /// Sets the font, in place of the style's body font.
    pub fn with_font(self, font: FontId) -> Self {
        Chip { font: Some(font), ..self }
    }
}

impl Widget for Chip {
    fn ui(self, ui: &mut Ui) -> Response {
        let font = self.font.unwrap_or_else(|| TextStyle::Body.resolve(ui.style()));
        let (pad, ink) = (font.size * 0.45, ui.visuals().strong_text_color());
        let lay_out = |text: &str, width: f32| {
            let mut job = LayoutJob::simple_singleline(text.to_owned(), font.clone(), ink);
            job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
            ui.painter().layout_job(job)
        };
        let time = self.time.as_deref().map(|time| lay_out(time, f32::INFINITY));
        let around = 2.0 * pad + time.as_ref().map_or(0.0, |time| time.size().x + pad);
        let title = lay_out(&self.title, self.width.unwrap_or(f32::INFINITY) - around);
        let size = vec2(self.width.unwrap_or(title.size().x + around), title.size().y + pad * 0.7);

        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| {
            let time = self.time.as_ref().map(|time| format!(", {time}")).unwrap_or_default();
            WidgetInfo::labeled(egui::accesskit::Role::Label, true, self.title.clone() + &time)
        });
        if ui.is_rect_visible(rect) {
            let (painter, ground) = (ui.painter(), ui.visuals().extreme_bg_color);
            let tint = |share| ground.lerp_to_gamma(self.color, share);
            let left = Rect::from_min_size(rect.min, vec2(size.x * self.left, size.y));
            painter.rect_filled(rect, 4, tint(0.1));
            painter.with_clip_rect(left).rect_filled(rect, 4, tint(0.42));
            painter.rect_stroke(rect, 4, (1.0, tint(0.75)), StrokeKind::Inside);
            let top = rect.center().y - title.size().y / 2.0;
            painter.galley(pos2(rect.left() + pad, top), title, ink);
            if let Some(time) = time {
                painter.galley(pos2(rect.right() - pad - time.size().x, top), time, ink);
            }
        }
        response
    }
}

pub(crate) fn color_of(title: &str) -> Color32 {
    const PALETTE: [[u8; 3]; 9] = [
        [88, 166, 255],
        [255, 138, 76],
        [86, 211, 140],
        [198, 132, 255],
        [240, 196, 72],
        [255, 112, 150],
        [64, 208, 216],
        [160, 208, 72],
        [140, 148, 255],
    ];
    let hash = title.bytes().fold(0_u32, |hash, it| hash.wrapping_mul(31).wrapping_add(it.into()));
    let [r, g, b] = PALETTE[hash as usize % PALETTE.len()];
    Color32::from_rgb(r, g, b)
}
