//! The window's colours and spacing.

use eframe::egui::{Color32, Context, FontId, Frame, Margin, TextStyle, Theme, Ui, vec2};

/// Behind the floor.
pub(crate) const NIGHT: Color32 = Color32::from_rgb(13, 15, 22);
/// Behind a file's mistakes.
pub(crate) const ALARM: Color32 = Color32::from_rgb(84, 24, 32);
pub(crate) const GOLD: Color32 = Color32::from_rgb(255, 208, 112);

pub(crate) fn install(ctx: &Context) {
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        style.spacing.button_padding = vec2(8.0, 2.0);
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(22, 25, 34);
        visuals.window_fill = Color32::from_rgb(28, 32, 44);
        visuals.faint_bg_color = Color32::from_rgb(29, 33, 45);
        visuals.extreme_bg_color = NIGHT;
        visuals.selection.bg_fill = Color32::from_rgb(46, 92, 168);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.warn_fg_color = Color32::from_rgb(255, 184, 84);
        visuals.error_fg_color = Color32::from_rgb(255, 110, 116);
        visuals.hyperlink_color = Color32::from_rgb(130, 206, 255);
        visuals.slider_trailing_fill = true;
        let (text, button) = (&mut visuals.widgets.noninteractive, &mut visuals.widgets.inactive);
        text.fg_stroke.color = Color32::from_rgb(208, 214, 228);
        text.bg_stroke.color = Color32::from_rgb(44, 50, 66);
        button.fg_stroke.color = Color32::from_rgb(222, 227, 238);
        button.bg_fill = Color32::from_rgb(46, 52, 70);
        button.weak_bg_fill = button.bg_fill;
    });
}

pub(crate) fn panel(ui: &Ui) -> Frame {
    Frame::new().fill(ui.visuals().panel_fill).inner_margin(Margin::symmetric(10, 7))
}

pub(crate) fn color(color: effect_vfx::Color) -> Color32 {
    Color32::from_rgba_unmultiplied(color.r, color.g, color.b, color.a)
}
