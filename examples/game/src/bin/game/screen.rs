//! Lays a frame out, and writes the rows that have changed.

use crate::map::{Cell, Map};
use crate::session::Session;
use crate::{keyboard, text};
use crossterm::style::{self, Print, ResetColor, SetForegroundColor};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};
use effect_vfx::{Color, DrawList};
use std::io::{self, Write};

type Row = Vec<Cell>;

const LOG_LINES: usize = 8;

pub(crate) struct Screen {
    canvas: DrawList,
    log: Vec<String>,
    shown: Vec<Row>,
    size: (u16, u16),
}

impl Screen {
    pub(crate) fn new() -> Self {
        Screen { canvas: DrawList::new(game::HZ), log: Vec::new(), shown: Vec::new(), size: (0, 0) }
    }

    pub(crate) fn log(&mut self, lines: Vec<String>) {
        self.log.extend(lines);
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    pub(crate) fn show(&mut self, session: &Session, alpha: f32) -> io::Result<()> {
        // Some terminals, such as a serial line's, report no size.
        let size =
            terminal::size().ok().filter(|size| size.0 > 0 && size.1 > 0).unwrap_or((80, 24));
        let mut out = Vec::new();
        if std::mem::replace(&mut self.size, size) != size {
            self.shown.clear();
        }
        let mut rows = self.lay_out(session, alpha);
        rows.resize(size.1.into(), Row::new());
        for (y, row) in (0..).zip(&mut rows) {
            row.truncate(size.0.into());
            if self.shown.get(usize::from(y)) == Some(row) {
                continue;
            }
            queue!(out, cursor::MoveTo(0, y), Clear(ClearType::CurrentLine))?;
            for run in row.chunk_by(|a, b| a.1 == b.1) {
                if let Some(color) = run[0].1 {
                    queue!(out, SetForegroundColor(nearest(color)))?;
                }
                queue!(out, Print(run.iter().map(|cell| cell.0).collect::<String>()), ResetColor)?;
            }
        }
        self.shown = rows;
        io::stdout().write_all(&out)?;
        io::stdout().flush()
    }

    /// The rows of a frame. A window too small for the map gets all the rest.
    fn lay_out(&mut self, session: &Session, alpha: f32) -> Vec<Row> {
        let game = &session.game;
        let caption = session.caption().unwrap_or_default();
        let mut rows = vec![row(&format!("tick {:<5} {caption}", game.tick()), None)];
        for (id, unit) in game.units.iter().enumerate() {
            let attack = if unit.animator.is_attacking() { "+attack" } else { "" };
            let ghost = if unit.animator.ghost_form { "+ghost" } else { "" };
            let pose = format!("{:?}{attack}{ghost} ", unit.animator.pose());
            let head = text::line(game, id, &format!("{pose:<21}"));
            let locks = row(&text::locks(game, id), Some(Color::DANGER));
            rows.push([row(&head, Some(unit.role.color())), locks].concat());
            rows.push(row(&format!("      {}", text::effects(game, id)), None));
        }
        rows.extend(keyboard::HELP.map(|line| row(line, Some(GREY))));

        game.draw(&mut self.canvas, alpha);
        let map = Map::of(game, &self.canvas, session.speaker.playing(), alpha).rows;
        let (width, height) = (usize::from(self.size.0), usize::from(self.size.1));
        if map[0].len() + 2 <= width && map.len() + 2 + rows.len() <= height {
            let wall = [row(&format!("+{}+", "-".repeat(map[0].len())), Some(GREY))];
            let side = row("|", Some(GREY));
            let floor = map.iter().map(|cells| [&side[..], cells, &side].concat());
            rows.splice(1..1, wall.clone().into_iter().chain(floor).chain(wall));
        } else {
            rows.push(row("Enlarge the window to see the map.", None));
        }

        let hidden = self.log.len().saturating_sub(height.saturating_sub(rows.len()));
        rows.extend(self.log[hidden..].iter().map(|line| row(line, None)));
        rows
    }
}

const GREY: Color = Color::rgb(140, 140, 140);

fn row(text: &str, color: Option<Color>) -> Row {
    text.chars().map(|glyph| (glyph, color)).collect()
}

/// One of the 256 colours, which more terminals have than true colour. White becomes the
/// terminal's own text colour, so that it shows on a light background.
fn nearest(color: Color) -> style::Color {
    let [r, g, b] = [color.r, color.g, color.b].map(|level| level / 51);
    match color {
        Color::WHITE => style::Color::Reset,
        _ => style::Color::AnsiValue(16 + 36 * r + 6 * g + b),
    }
}
