use serde::{Deserialize, Serialize};

use crate::problem::Checks;
use crate::{Color, Element, Footprint, Point, Problem, Vfx};

/// When an area shows and when it strikes, in the game's ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Window {
    /// The first tick on which it shows.
    pub shown: u64,
    /// The tick on which it strikes. It fills up until then, and bursts from then.
    pub impact: u64,
    /// The first tick on which it no longer shows.
    pub hidden: u64,
}

impl Window {
    /// A warning that shows from tick `shown` for `ticks`, and goes as it strikes.
    pub const fn telegraph(shown: u64, ticks: u64) -> Self {
        let impact = shown.saturating_add(ticks);
        Self { shown, impact, hidden: impact }
    }

    /// Staying on the floor for `ticks` after it strikes, like a puddle.
    #[must_use]
    pub const fn lingering(self, ticks: u64) -> Self {
        Self { hidden: self.impact.saturating_add(ticks), ..self }
    }

    /// Whether the floor shows on `tick`.
    pub const fn contains(self, tick: u64) -> bool {
        self.shown <= tick && tick < self.hidden
    }
}

/// An area of effect on the floor, as plain data that can live in a game's saved state.
///
/// It owns no resource and no timer: what is drawn follows from it and the tick alone, so rollback and
/// scrubbing need no extra work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FloorArea {
    /// The ground that it covers.
    pub footprint: Footprint,
    /// When it shows and strikes.
    pub window: Window,
    /// Its element, unless `vfx` says otherwise.
    #[serde(default)]
    pub element: Element,
    /// Its colour, unless `vfx` says otherwise.
    pub color: Color,
    /// The authored overrides.
    #[serde(default)]
    pub vfx: Vfx,
}

impl FloorArea {
    /// An area in the colour of its element, with no overrides.
    pub fn new(footprint: Footprint, window: Window, element: Element) -> Self {
        Self { footprint, window, element, color: element.color(), vfx: Vfx::default() }
    }

    /// With these authored overrides.
    #[must_use]
    pub fn with_vfx(self, vfx: Vfx) -> Self {
        Self { vfx, ..self }
    }

    /// Moved and turned, with all else kept: for a cleave that is aimed only when its bait is known.
    #[must_use]
    pub fn anchored(self, at: Point, facing: f32) -> Self {
        Self { footprint: Footprint { at, facing, ..self.footprint }, ..self }
    }

    /// Whether the floor shows on `tick`.
    pub fn is_visible(&self, tick: u64) -> bool {
        self.window.contains(tick)
    }

    /// The first tick on which nothing is left to draw, at `hz` ticks a second. Keep it until then, as
    /// its burst can outlast its window.
    pub fn finished_at(&self, hz: u32) -> u64 {
        self.window
            .hidden
            .max(self.window.impact.saturating_add(self.vfx.burst.ticks(hz).ceil() as u64))
    }

    /// Everything that is wrong with its numbers.
    pub fn problems(&self) -> Vec<Problem> {
        let mut checks = Checks::default();
        checks.nested("footprint", self.footprint.problems());
        let Window { shown, impact, hidden } = self.window;
        for (path, tick) in [("window.impact", impact), ("window.hidden", hidden)] {
            if tick < shown {
                checks.fail(path, format!("must not be before shown ({shown}), but is {tick}"));
            }
        }
        checks.nested("vfx", self.vfx.problems());
        checks.0
    }

    /// The floor's element and colour once the overrides are applied.
    pub(crate) fn floor_look(&self) -> (Element, Color) {
        overridden((self.element, self.color), self.vfx.floor.element, self.vfx.floor.color)
    }
}

/// An authored colour beats an authored element's colour, which beats the inherited one.
pub(crate) fn overridden(
    inherited: (Element, Color),
    element: Option<Element>,
    color: Option<Color>,
) -> (Element, Color) {
    (element.unwrap_or(inherited.0), color.or(element.map(Element::color)).unwrap_or(inherited.1))
}
