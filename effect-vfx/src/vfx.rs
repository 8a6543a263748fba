use serde::{Deserialize, Serialize};

use crate::problem::Checks;
use crate::{Color, Element, Pattern, Problem};

/// The authored `vfx` block: how an area departs from its usual look. Every field may be left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Vfx {
    /// The pattern on the floor.
    pub floor: FloorVfx,
    /// The particles thrown up at impact.
    pub burst: BurstVfx,
    /// The glow on the caster's weapon.
    pub glow: GlowVfx,
}

impl Vfx {
    /// Every value that is out of range, under paths such as `burst.count`.
    pub fn problems(&self) -> Vec<Problem> {
        let Self { floor, burst, glow } = self;
        let mut checks = Checks::default();
        checks.within("floor.opacity", floor.opacity, 0.0..=1.0);
        checks.within("floor.scale", floor.scale, 0.1..=20.0);
        checks.within("floor.speed", floor.speed, -10.0..=10.0);
        if let Some(count) = burst.count {
            checks.within("burst.count", count, 1..=BurstVfx::MAX_COUNT);
        }
        checks.positive("burst.size", burst.size, 20.0);
        checks.within("burst.height", burst.height, 0.0..=100.0);
        checks.positive("burst.lifetime", burst.lifetime, 10.0);
        checks.positive("glow.intensity", glow.intensity, 4.0);
        checks.positive("glow.radius", glow.radius, 5.0);
        checks.0
    }
}

/// Overrides for the pattern on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct FloorVfx {
    /// Shows this element, in its colour, in place of the area's.
    pub element: Option<Element>,
    /// Replaces the colour.
    #[serde(with = "crate::color::auto")]
    #[cfg_attr(feature = "schemars", schemars(schema_with = "crate::color::auto::schema"))]
    pub color: Option<Color>,
    /// What fills the area.
    pub pattern: Pattern,
    /// 0 hides the floor and 1, the default, shows it fully.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0.0, max = 1.0)))]
    pub opacity: f32,
    /// The size of the pattern, from 0.1 to 20. Default 1.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0.1, max = 20.0)))]
    pub scale: f32,
    /// The pace of the pattern, from -10 to 10; 0 holds it still. Default 1.
    #[cfg_attr(feature = "schemars", schemars(range(min = -10.0, max = 10.0)))]
    pub speed: f32,
}

impl Default for FloorVfx {
    fn default() -> Self {
        Self {
            element: None,
            color: None,
            pattern: Pattern::Element,
            opacity: 1.0,
            scale: 1.0,
            speed: 1.0,
        }
    }
}

/// Overrides for the particles thrown up at impact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct BurstVfx {
    /// Whether there is a burst. Default true.
    pub enabled: bool,
    /// Throws this element, in its colour, in place of the floor's.
    pub element: Option<Element>,
    /// Replaces the colour.
    #[serde(with = "crate::color::auto")]
    #[cfg_attr(feature = "schemars", schemars(schema_with = "crate::color::auto::schema"))]
    pub color: Option<Color>,
    /// How many particles, from 1 to 2,000. Default: three per square unit, from 24 to 400.
    #[cfg_attr(feature = "schemars", schemars(range(min = 1, max = 2000)))]
    pub count: Option<u32>,
    /// The size of the particles, above 0 and up to 20. Default 1.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0.0, max = 20.0)))]
    pub size: f32,
    /// How high they fly, from 0 to 100 units. Default 3.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0.0, max = 100.0)))]
    pub height: f32,
    /// How long it lasts, above 0 and up to 10 seconds. Default 0.9.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0.0, max = 10.0)))]
    pub lifetime: f32,
}

impl BurstVfx {
    pub(crate) const MAX_COUNT: u32 = 2000;

    /// How long it lasts at `hz` ticks a second.
    pub(crate) fn ticks(&self, hz: u32) -> f32 {
        if self.enabled { self.lifetime * hz as f32 } else { 0.0 }
    }
}

impl Default for BurstVfx {
    fn default() -> Self {
        Self {
            enabled: true,
            element: None,
            color: None,
            count: None,
            size: 1.0,
            height: 3.0,
            lifetime: 0.9,
        }
    }
}

/// Overrides for the glow on the caster's weapon.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct GlowVfx {
    /// Whether the weapon glows. Default true.
    pub enabled: bool,
    /// Replaces the colour, which is otherwise the floor's.
    #[serde(with = "crate::color::auto")]
    #[cfg_attr(feature = "schemars", schemars(schema_with = "crate::color::auto::schema"))]
    pub color: Option<Color>,
    /// Its brightness, above 0 and up to 4. Default 1.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0.0, max = 4.0)))]
    pub intensity: f32,
    /// How far it reaches past the mesh, above 0 and up to 5 units. Default 0.6.
    #[cfg_attr(feature = "schemars", schemars(range(min = 0.0, max = 5.0)))]
    pub radius: f32,
}

impl Default for GlowVfx {
    fn default() -> Self {
        Self { enabled: true, color: None, intensity: 1.0, radius: 0.6 }
    }
}
