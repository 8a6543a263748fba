//! The units, as small painted figures that stand on the floor.

use crate::scenes::Figure;
use crate::stage::Stage;
use crate::{hud, theme};
use effect_vfx::{DrawList, Point, Visual};
use eframe::egui::accesskit::Role;
use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, vec2,
};

/// From the floor to the top of a person's head, in units of the world.
const TALL: f32 = 1.75;

const INK: Color32 = Color32::from_rgb(10, 10, 16);

impl Figure {
    pub(crate) fn share_of_health(&self) -> f32 {
        self.health as f32 / self.max_health.max(1) as f32
    }

    /// Where its feet are on the screen, and how many points make one of its own units.
    fn footing(&self, stage: &Stage) -> (Pos2, f32) {
        (stage.project(self.at.raised(self.height)), stage.scale(self.at) * self.size)
    }
}

pub(crate) fn paint(painter: &Painter, stage: &Stage, figures: &[Figure]) {
    let mut from_the_back: Vec<_> = figures.iter().collect();
    from_the_back.sort_by(|a, b| a.at.z.total_cmp(&b.at.z));
    for figure in from_the_back {
        let (feet, scale) = figure.footing(stage);
        let shadow = vec2(0.86, 0.6) * scale;
        let ground = stage.project(figure.at.raised(0.0));
        painter.add(Shape::ellipse_filled(ground, shadow, Color32::from_black_alpha(150)));
        let mut pen = Pen { painter: painter.clone(), feet, scale };
        pen.painter.multiply_opacity(f32::from(figure.color.a) / 255.0);
        if figure.health == 0 { pen.grave() } else { pen.body(figure) }
    }
}

/// The games place their markers for flat tokens. This lifts them clear of the figures' heads.
pub(crate) fn with_markers_lifted(list: &DrawList, alpha: f32, figures: &[Figure]) -> DrawList {
    let mut lifted = DrawList::new(list.hz());
    lifted.begin(list.tick(), alpha);
    for mut visual in list.visuals().iter().cloned() {
        if let Visual::Marker { at: [x, y, z], .. } = &mut visual
            && let Some(under) = figures.iter().find(|it| it.at.distance(Point::new(*x, *z)) < 0.01)
        {
            *y += 2.6 * under.size - 1.3;
        }
        lifted.push(visual);
    }
    lifted
}

/// Shows a health bar under each figure, and its name if there is room. Returns the unit that was
/// clicked.
pub(crate) fn show_plates(ui: &Ui, stage: &Stage, figures: &[Figure]) -> Option<usize> {
    let body = |figure: &Figure| {
        let (feet, scale) = figure.footing(stage);
        Rect::from_two_pos(feet - vec2(0.6, TALL) * scale, feet + vec2(0.6, 0.4) * scale)
    };
    let mut taken: Vec<_> = figures.iter().map(|figure| body(figure).shrink(3.0)).collect();
    let (painter, mut clicked) = (ui.painter(), None);
    for (unit, figure) in figures.iter().enumerate() {
        let body = body(figure);
        let bar = Rect::from_center_size(body.center_bottom() + vec2(0.0, 5.0), vec2(32.0, 3.0));
        hud::bar(painter, bar, figure.share_of_health(), theme::color(figure.color));
        let font = FontId::proportional(11.5);
        let name = painter.layout_no_wrap(figure.name.clone(), font, Color32::WHITE);
        let plate =
            Align2::CENTER_TOP.anchor_size(bar.center_bottom() + vec2(0.0, 2.0), name.size());
        if !taken.iter().any(|other| other.intersects(plate)) {
            painter.rect_filled(plate.expand2(vec2(3.0, 0.0)), 3, Color32::from_black_alpha(150));
            painter.galley(plate.min, name, Color32::WHITE);
            taken.push(plate);
        }

        let response = ui.interact(body, ui.make_persistent_id(("figure", unit)), Sense::CLICK);
        let told = || format!("Figure of {}", figure.name);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, told()));
        if response.clicked() {
            clicked = Some(unit);
        }
    }
    clicked
}

/// Draws in a figure's own units, with `y` upwards from its feet.
struct Pen {
    painter: Painter,
    feet: Pos2,
    scale: f32,
}

impl Pen {
    fn at(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.feet + vec2(x, -y) * self.scale
    }

    fn edge(&self) -> Stroke {
        Stroke::new((self.scale * 0.06).clamp(1.0, 2.0), INK)
    }

    /// A convex shape, clockwise.
    fn shape(&self, points: impl IntoIterator<Item = [f32; 2]>, fill: Color32, edge: Stroke) {
        let points = points.into_iter().map(|point| self.at(point)).collect();
        self.painter.add(Shape::convex_polygon(points, fill, edge));
    }

    fn ball(&self, centre: [f32; 2], radius: f32, fill: Color32, edge: Stroke) {
        self.painter.circle(self.at(centre), radius * self.scale, fill, edge);
    }

    fn body(&self, figure: &Figure) {
        let color = theme::color(effect_vfx::Color { a: 255, ..figure.color });
        let (shade, light) =
            (color.lerp_to_gamma(INK, 0.42), color.lerp_to_gamma(Color32::WHITE, 0.3));
        let shoulders = if figure.monster { 0.46 } else { 0.27 };
        // A cloak with a round hem, lit from the left.
        let cloak = |from: u8| {
            let hem = (from..=12).map(|step| (f32::from(step) * 15.0).to_radians());
            let right = shoulders * (f32::from(from) * 15.0).to_radians().cos();
            let hem = hem.map(|angle| [0.56 * angle.cos(), 0.08 - 0.3 * angle.sin()]);
            [[-shoulders, 1.1], [right, 1.1]].into_iter().chain(hem)
        };
        self.shape(cloak(0), shade, Stroke::NONE);
        self.shape(cloak(5), color, Stroke::NONE);
        self.shape(cloak(0), Color32::TRANSPARENT, self.edge());

        if figure.monster {
            let bone = Color32::from_rgb(240, 226, 200);
            self.ball([-0.48, 0.94], 0.23, color, self.edge());
            self.ball([0.48, 0.94], 0.23, shade, self.edge());
            self.shape([[-0.62, 1.98], [-0.12, 1.6], [-0.38, 1.36]], bone, self.edge());
            self.shape([[0.62, 1.98], [0.38, 1.36], [0.12, 1.6]], bone, self.edge());
        }
        let head = TALL - 0.42;
        self.ball([0.0, head], 0.42, color, self.edge());
        self.ball([-0.06, head + 0.06], 0.31, light, Stroke::NONE);

        // A dark face with bright eyes, which turns away as the figure does.
        let Point { x: east, z: south } = Point::polar(figure.facing, 1.0);
        if south > -0.5 {
            let (x, y) = (0.14 * east, head - 0.06);
            let face = vec2(0.3 - 0.06 * east.abs(), 0.21) * self.scale;
            self.painter.add(Shape::ellipse_filled(self.at([x, y]), face, INK));
            let eye = if figure.monster { theme::GOLD } else { Color32::WHITE };
            for side in [-0.115, 0.115] {
                self.ball([x * 1.2 + side, y], 0.065, eye, Stroke::NONE);
            }
        }
    }

    fn grave(&self) {
        let arch = (0..=8_u8).map(|step| (f32::from(step) * 22.5).to_radians());
        let arch = arch.map(|angle| [-0.42 * angle.cos(), 0.7 + 0.42 * angle.sin()]);
        self.shape(
            arch.chain([[0.42, 0.0], [-0.42, 0.0]]),
            Color32::from_rgb(132, 136, 150),
            self.edge(),
        );
        for stroke in [[[0.0, 0.25], [0.0, 0.9]], [[-0.2, 0.68], [0.2, 0.68]]] {
            self.painter.line_segment(stroke.map(|point| self.at(point)), self.edge());
        }
    }
}
