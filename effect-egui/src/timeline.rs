//! The page that draws the event log as bars: a row for each effect of each entity.

use crate::chip::color_of;
use crate::view::{View, by_name};
use crate::words;
use effect_core::{EffectId, EffectKind, EffectWorld, Happened, LogEntry};
use egui::accesskit::Role;
use egui::{
    Align2, Color32, Painter, Pos2, Rangef, Rect, ScrollArea, Sense, StrokeKind, TextStyle, Ui,
    WidgetInfo, pos2, vec2,
};
use std::collections::{BTreeMap, HashMap};

const SPANS: [u32; 3] = [5, 15, 60];

/// The share of the width that lies before the present.
const PAST: f32 = 0.75;

struct Row<'a, E> {
    bars: BTreeMap<EffectId, Bar>,
    marks: Vec<&'a LogEntry<E>>,
}

/// One instance's life. It has no start if that came before the ticks on show.
#[derive(Default)]
struct Bar {
    start: Option<u64>,
    end: Option<u64>,
    /// How many more ticks it will last at its present speed, or once it is resumed.
    ahead: f32,
}

/// Where ticks fall on the screen.
struct Axis {
    x: Rangef,
    now: u64,
    /// The first tick that is both on show and known.
    first: u64,
    tick_width: f32,
    /// Ticks between two lines of the grid.
    step: u64,
}

impl Axis {
    fn at(&self, tick: u64) -> f32 {
        let before = self.now.wrapping_sub(tick) as i64 as f32;
        self.x.min + self.x.span() * PAST - before * self.tick_width
    }

    fn grid(&self) -> impl Iterator<Item = u64> {
        let lines = (self.first.div_ceil(self.step)..).map(|line| line * self.step);
        lines.take_while(|&tick| self.at(tick) < self.x.max)
    }
}

/// Shows the last `seconds`, and returns how many to show next time.
pub(crate) fn show<W: EffectWorld>(ui: &mut Ui, view: &View<W>, mut seconds: u32) -> u32 {
    let (full, hz) = (ui.available_rect_before_wrap(), u64::from(view.effects().hz()));
    let gutter = (full.width() * 0.4).clamp(130.0, 250.0);
    let x = Rangef::new(full.left() + gutter, full.right().max(full.left() + gutter + 1.0));
    let second = x.span() * PAST / seconds as f32;
    let axis = Axis {
        x,
        now: view.effects().current_tick(),
        first: view.ago(seconds).max(view.journal.first_tick()),
        tick_width: second / hz as f32,
        step: hz * [1, 2, 5, 10].into_iter().find(|&it| it as f32 * second > 56.0).unwrap_or(30),
    };
    let rows = rows(view, axis.first);

    let ruler = ui.horizontal(|ui| {
        for span in SPANS {
            ui.selectable_value(&mut seconds, span, format!("{span} s"));
        }
    });
    let (font, ink) = (TextStyle::Small.resolve(ui.style()), ui.visuals().weak_text_color());
    for tick in axis.grid() {
        let at = pos2(axis.at(tick), ruler.response.rect.bottom());
        ui.painter().text(at, Align2::CENTER_BOTTOM, format!("{} s", tick / hz), font.clone(), ink);
    }
    if rows.is_empty() {
        ui.weak("Nothing in this time");
    }

    let height = ui.text_style_height(&TextStyle::Body) + 4.0;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt("timeline").auto_shrink(false);
        area.show_rows(ui, height, rows.len(), |ui, shown| {
            for index in shown.clone() {
                let ((entity, title), row) = &rows[index];
                let leads = index == shown.start || rows[index - 1].0.0 != *entity;
                let size = vec2(ui.available_width(), height);
                let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
                let name = view.name(*entity);
                response.widget_info(|| {
                    WidgetInfo::labeled(Role::Label, true, format!("{name}: {title}{}", row.told()))
                });
                caption(ui, rect.with_max_x(x.min - 6.0), leads.then_some(&name), title);
                row.paint(ui, &axis, rect.y_range(), color_of(title));
                if let Some(Pos2 { x, .. }) = response.hover_pos() {
                    let near = row.marks.iter().filter(|it| (axis.at(it.tick) - x).abs() < 6.0);
                    let told =
                        near.map(|it| format!("Tick {}: {}", it.tick, words::event(view, it)));
                    let told: Vec<_> = told.take(12).collect();
                    if !told.is_empty() {
                        response.on_hover_text_at_pointer(told.join("\n"));
                    }
                }
            }
        });
    });
    seconds
}

type Rows<'a, E> = Vec<((E, &'a str), Row<'a, E>)>;

fn rows<'a, W: EffectWorld>(view: &View<'a, W>, first: u64) -> Rows<'a, W::Entity> {
    let blank = || Row { bars: BTreeMap::new(), marks: Vec::new() };
    let mut rows = HashMap::new();
    for entry in view.events(first) {
        let row = rows.entry((entry.entity, EffectKind::title(entry))).or_insert_with(blank);
        row.marks.push(entry);
        match (entry.id, entry.what) {
            (Some(id), Happened::Started) => row.bar(id).start = Some(entry.tick),
            (Some(id), Happened::Ended(_)) => row.bar(id).end = Some(entry.tick),
            _ => {}
        }
    }
    for it in view.effects().iter().filter(|it| view.admits(it.entity(), it)) {
        let row = rows.entry((it.entity(), it.title())).or_insert_with(blank);
        let speed = if it.is_paused() { 1.0 } else { it.time_scale() };
        row.bar(it.id()).ahead =
            it.remaining_ticks().map_or(f32::INFINITY, |left| left as f32 / speed);
    }
    let mut rows: Vec<_> = rows.into_iter().collect();
    rows.sort_by_cached_key(|&((entity, title), _)| {
        (by_name(&view.name(entity)), format!("{entity:?}"), title)
    });
    rows
}

fn caption(ui: &Ui, rect: Rect, name: Option<&String>, title: &str) {
    let (font, visuals) = (TextStyle::Body.resolve(ui.style()), ui.visuals());
    let (left, right) = rect.split_left_right_at_fraction(0.34);
    let write = |cell: Rect, text: &str, color| {
        let painter = ui.painter().with_clip_rect(cell.with_max_x(cell.right() - 3.0));
        painter.text(cell.left_center(), Align2::LEFT_CENTER, text, font.clone(), color);
    };
    if let Some(name) = name {
        let rule = visuals.widgets.noninteractive.bg_stroke;
        ui.painter().hline(ui.max_rect().x_range(), rect.top() + 0.5, rule);
        write(left, name, visuals.strong_text_color());
    }
    write(right, title, visuals.text_color());
}

impl<E> Row<'_, E> {
    fn bar(&mut self, id: EffectId) -> &mut Bar {
        self.bars.entry(id).or_default()
    }

    /// The bars in words, for a screen reader.
    fn told(&self) -> String {
        let tick = |tick: Option<u64>, or: &str| tick.map_or(or.to_owned(), |it| it.to_string());
        let bars = self.bars.values();
        let bars =
            bars.map(|it| format!("{} to {}", tick(it.start, "earlier"), tick(it.end, "now")));
        words::list(bars).map(|bars| format!(", {bars}")).unwrap_or_default()
    }

    fn paint(&self, ui: &Ui, axis: &Axis, y: Rangef, color: Color32) {
        let visuals = ui.visuals();
        let painter = ui.painter().with_clip_rect(Rect::from_x_y_ranges(axis.x.expand(4.0), y));
        for tick in axis.grid() {
            painter.vline(axis.at(tick), y, (1.0, visuals.text_color().gamma_multiply(0.09)));
        }
        let (lane, now) = (y.shrink(4.0), axis.at(axis.now));
        for bar in self.bars.values() {
            let start = axis.at(bar.start.unwrap_or(axis.first));
            let end = bar.end.map_or(now, |end| axis.at(end)).max(start + 2.0);
            let span = |from, to| Rect::from_x_y_ranges(Rangef::new(from, to), lane);
            painter.rect_filled(span(start, end), 2, color.gamma_multiply(0.8));
            if bar.ahead > 0.0 {
                let ahead = span(now, (now + bar.ahead * axis.tick_width).min(axis.x.max + 8.0));
                let edge = (1.0, color.gamma_multiply(0.5));
                painter.rect(ahead, 2, color.gamma_multiply(0.12), edge, StrokeKind::Inside);
            }
        }
        for entry in &self.marks {
            let (x, ink) = (axis.at(entry.tick), visuals.strong_text_color());
            match entry.what {
                Happened::Pulsed => _ = painter.vline(x, lane, (1.0, visuals.panel_fill)),
                Happened::Merged => _ = painter.circle_filled(pos2(x, y.center()), 2.5, ink),
                Happened::Ended(why) if why.is_interrupted() => {
                    painter.vline(x, y.shrink(2.0), (2.0, ink));
                }
                what if let Some(color) = words::refusal_color(visuals, what) => {
                    cross(&painter, pos2(x, y.center()), visuals.panel_fill, color);
                }
                _ => {}
            }
        }
        painter.vline(now, y, (1.0, visuals.strong_text_color()));
    }
}

fn cross(painter: &Painter, at: Pos2, ground: Color32, color: Color32) {
    painter.circle_filled(at, 6.5, ground);
    for arm in [vec2(3.5, 3.5), vec2(3.5, -3.5)] {
        painter.line_segment([at - arm, at + arm], (2.0, color));
    }
}
