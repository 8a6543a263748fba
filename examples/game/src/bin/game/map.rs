//! The floor from above, in characters.

use effect_vfx::{Color, DrawList, Element, LineStyle, Marker, Point, Visual};
use game::{CORNER, Cue, Game, Pose, Role};

/// A character and its colour, if it has one.
pub(crate) type Cell = (char, Option<Color>);

/// A character is about twice as tall as it is wide.
const COLUMNS_PER_UNIT: f32 = 2.0;

pub(crate) struct Map {
    pub(crate) rows: Vec<Vec<Cell>>,
}

impl Map {
    /// Draws what the effects put in `canvas`, then the cues, and the units on top.
    pub(crate) fn of(
        game: &Game,
        canvas: &DrawList,
        cues: impl Iterator<Item = Cue>,
        alpha: f32,
    ) -> Self {
        let (column, row) = cell_at(CORNER);
        let mut map = Map { rows: vec![vec![(' ', None); column as usize + 1]; row as usize + 1] };
        canvas.visuals().iter().for_each(|visual| map.draw(visual));
        for Cue(sound, id) in cues {
            let row = if game.units[id].role.is_player() { -2.0 } else { 2.0 };
            for (column, letter) in (-3_i8..).zip(format!("{sound:?}!").chars()) {
                let offset = Point::new(f32::from(column) / COLUMNS_PER_UNIT, row);
                map.put(game.drawn_at(id, alpha) + offset, letter, game.units[id].role.color());
            }
        }
        for (id, unit) in game.units.iter().enumerate().rev() {
            let glyph = match (unit.animator.pose(), unit.role) {
                (Pose::Death, _) => 'x',
                (Pose::DodgeRoll, _) => 'o',
                (_, Role::Hero) => '@',
                (_, Role::Ally) => 'A',
                (_, Role::Brute) => 'B',
                (_, Role::Imp) => 'i',
            };
            map.put(game.drawn_at(id, alpha), glyph, unit.role.color());
        }
        map
    }

    fn draw(&mut self, visual: &Visual) {
        match *visual {
            Visual::Area(ref area) => {
                let glyph = match area.element {
                    Element::Earth => '~',
                    Element::Lightning => '#',
                    _ => '/',
                };
                self.fill(glyph, area.color, |point| area.footprint.contains(point));
            }
            Visual::Ring { at, radius, color } => {
                self.fill('.', color, |point| (point.distance(at) - radius).abs() < 0.3);
            }
            Visual::Line { from, to, style, color, .. } => {
                let [from, to] = [from, to].map(|[x, _, z]| Point::new(x, z));
                let glyph = if style == LineStyle::Beam { '=' } else { '-' };
                for step in 0..=64_u8 {
                    self.put(from + (to - from) * (f32::from(step) / 64.0), glyph, color);
                }
            }
            Visual::Marker { marker, at: [x, _, z], color, .. } => {
                self.put(
                    Point::new(x, z - 1.0),
                    if marker == Marker::Gaze { '!' } else { '*' },
                    color,
                );
            }
            _ => {}
        }
    }

    fn put(&mut self, at: Point, glyph: char, color: Color) {
        let (column, row) = cell_at(at);
        let row = usize::try_from(row).ok().and_then(|row| self.rows.get_mut(row));
        if let Some(cell) = row.and_then(|row| row.get_mut(usize::try_from(column).ok()?)) {
            *cell = (glyph, Some(color));
        }
    }

    fn fill(&mut self, glyph: char, color: Color, covers: impl Fn(Point) -> bool) {
        for (row, cells) in self.rows.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                if covers(Point::new(column as f32 / COLUMNS_PER_UNIT, row as f32) - CORNER) {
                    *cell = (glyph, Some(color));
                }
            }
        }
    }
}

fn cell_at(point: Point) -> (i32, i32) {
    let Point { x, z } = point + CORNER;
    ((x * COLUMNS_PER_UNIT).round() as i32, z.round() as i32)
}
