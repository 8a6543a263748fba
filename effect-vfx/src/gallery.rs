use serde::{Deserialize, Serialize};

use crate::problem::Checks;
use crate::{DrawList, Element, FloorArea, Footprint, Mesh, Point, Problem, Vfx, Window};

/// A grid of every listed shape (rows) with every listed override (columns), for judging them by eye.
///
/// ```
/// use effect_vfx::{DrawList, Gallery, Mesh};
///
/// let gallery: Gallery = serde_saphyr::from_str(Gallery::YAML)?;
/// assert!(gallery.problems().is_empty());
///
/// let mut list = DrawList::new(32);
/// list.begin(40, 0.0);
/// gallery.draw(&mut list, &Mesh::sword());
/// assert!(list.visuals().len() > gallery.shapes.len() * gallery.overrides.len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Gallery {
    /// The distance between the centres of neighbouring cells.
    pub spacing: f32,
    /// The element of every area, before overrides.
    pub element: Element,
    /// The rows, north to south, each placed relative to the centre of its cell.
    pub shapes: Vec<Named<Footprint>>,
    /// The columns, west to east.
    pub overrides: Vec<Named<Vfx>>,
}

/// A row or column of a [`Gallery`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Named<T> {
    /// Its caption.
    pub name: String,
    /// What it shows.
    pub show: T,
}

impl Gallery {
    /// The gallery that comes with the crate: every shape, and every field of the `vfx` block.
    pub const YAML: &str = include_str!("../gallery.yaml");

    /// The centre of a cell. The whole grid is centred on the origin.
    pub fn cell(&self, row: usize, column: usize) -> Point {
        let offset = |index: usize, count: usize| index as f32 - (count as f32 - 1.0) / 2.0;
        Point::new(offset(column, self.overrides.len()), offset(row, self.shapes.len()))
            * self.spacing
    }

    /// Adds every cell, with `weapon` in its corner. All wind up for two seconds, strike,
    /// and start over after four.
    pub fn draw(&self, list: &mut DrawList, weapon: &Mesh) {
        let second = u64::from(list.hz());
        let window = Window::telegraph(list.tick() - list.tick() % (4 * second), 2 * second);
        for (row, Named { show: footprint, .. }) in self.shapes.iter().enumerate() {
            for (column, Named { show: vfx, .. }) in self.overrides.iter().enumerate() {
                let cell = self.cell(row, column);
                let area = FloorArea::new(footprint.clone(), window, self.element).with_vfx(*vfx);
                let area = area.anchored(cell + footprint.at, footprint.facing);
                let corner = cell + Point::new(0.26, 0.43) * self.spacing;
                list.floor_area(&area);
                list.weapon_glow(&area, &[weapon.placed(corner.raised(0.5), 45.0)]);
            }
        }
    }

    /// Everything that is wrong with its numbers.
    pub fn problems(&self) -> Vec<Problem> {
        let mut checks = Checks::default();
        checks.positive("spacing", self.spacing, 1000.0);
        for (i, shape) in self.shapes.iter().enumerate() {
            checks.nested(&format!("shapes[{i}].show"), shape.show.problems());
        }
        for (i, vfx) in self.overrides.iter().enumerate() {
            checks.nested(&format!("overrides[{i}].show"), vfx.show.problems());
        }
        checks.0
    }
}
