use crate::area::overridden;
use crate::{
    Area, Burst, Color, Element, FloorArea, Footprint, GlowVfx, LineStyle, Marker, Pattern,
    PlacedMesh, Point, Shape, Visual, Waymark,
};

/// Seconds for which an area flashes after it strikes.
const FLASH: f32 = 0.35;

/// What to draw in one frame: a game's `Canvas`. It needs no graphics device.
///
/// Call [`begin`](Self::begin), then add visuals; on the floor, later ones cover earlier ones. The list
/// keeps its memory between frames. Only polygons, and bursts that are not round, allocate.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawList {
    hz: u32,
    tick: u64,
    alpha: f32,
    visuals: Vec<Visual>,
}

impl DrawList {
    /// An empty list for a game that runs at `hz` ticks a second.
    ///
    /// # Panics
    ///
    /// If `hz` is 0.
    pub fn new(hz: u32) -> Self {
        assert!(hz > 0, "a draw list needs the game's ticks a second, which cannot be 0");
        Self { hz, tick: 0, alpha: 0.0, visuals: Vec::new() }
    }

    /// Empties the list for the frame that is `alpha` (0 to 1) of the way from `tick` to the next.
    pub fn begin(&mut self, tick: u64, alpha: f32) {
        self.tick = tick;
        self.alpha = if alpha.is_nan() { 0.0 } else { alpha.clamp(0.0, 1.0) };
        self.visuals.clear();
    }

    /// The game's ticks a second.
    pub fn hz(&self) -> u32 {
        self.hz
    }

    /// The tick that is being drawn.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The time that is being drawn, in seconds from tick 0. It drives all animation.
    pub fn seconds(&self) -> f64 {
        (self.tick as f64 + f64::from(self.alpha)) / f64::from(self.hz)
    }

    /// What has been added since [`begin`](Self::begin), in order.
    pub fn visuals(&self) -> &[Visual] {
        &self.visuals
    }

    /// Adds a visual with every value spelled out.
    pub fn push(&mut self, visual: Visual) {
        self.visuals.push(visual);
    }

    /// Adds what `area` shows at this moment: a filling warning, a flash and a burst, a puddle, or nothing.
    pub fn floor_area(&mut self, area: &FloorArea) {
        let (floor, burst) = (area.vfx.floor, area.vfx.burst);
        let look = area.floor_look();
        let struck = self.ticks_since(area.window.impact);
        // The flash belongs to the burst, so an area without one shows strictly within its window.
        let bursting = struck
            .filter(|&ticks| ticks < burst.ticks(self.hz))
            .map(|ticks| ticks / self.hz as f32);
        let flash =
            bursting.map_or(0.0, |seconds| (1.0 - seconds / FLASH.min(burst.lifetime)).max(0.0));
        let opacity = floor.opacity * if area.is_visible(self.tick) { 1.0 } else { flash };
        if opacity > 0.0 {
            self.push(Visual::Area(Area {
                footprint: area.footprint.clone(),
                pattern: floor.pattern,
                element: look.0,
                color: look.1.faded(opacity),
                scale: floor.scale,
                speed: floor.speed,
                progress: self.progress(area).unwrap_or(0.0),
                flash,
            }));
        }
        if let Some(seconds) = bursting {
            let (element, color) = overridden(look, burst.element, burst.color);
            let footprint = area.footprint.clone();
            let count = burst
                .count
                .unwrap_or_else(|| ((footprint.shape.area() * 3.0) as u32).clamp(24, 400));
            // Not from the position, or the particles of an area that follows a unit would jump about.
            let seed = area.window.impact ^ (element as u64) << 56;
            let (size, height, age) = (burst.size, burst.height, seconds / burst.lifetime);
            self.push(Visual::Burst(Burst {
                footprint,
                element,
                color,
                count,
                size,
                height,
                age,
                seed,
            }));
        }
    }

    /// Lights the caster's `meshes` while `area` winds up, ever brighter until it strikes.
    pub fn weapon_glow(&mut self, area: &FloorArea, meshes: &[PlacedMesh]) {
        let GlowVfx { enabled, color, intensity, radius } = area.vfx.glow;
        if let Some(progress) = self.progress(area).filter(|_| enabled) {
            let color = color.unwrap_or(area.floor_look().1);
            self.light(meshes, color, intensity * (0.6 + 0.4 * progress), radius);
        }
    }

    /// Lights `meshes`, and nothing else. With no meshes it adds nothing.
    pub fn glow(&mut self, meshes: &[PlacedMesh], color: Color) {
        let GlowVfx { intensity, radius, .. } = GlowVfx::default();
        self.light(meshes, color, intensity, radius);
    }

    /// Adds a footprint filled with `pattern`.
    pub fn area(&mut self, footprint: Footprint, pattern: Pattern, color: Color) {
        self.push(Visual::Area(Area::new(footprint, pattern, color)));
    }

    /// Adds a footprint filled with the pattern and colour of `element`.
    pub fn element_area(&mut self, footprint: Footprint, element: Element) {
        self.push(Visual::Area(Area {
            element,
            ..Area::new(footprint, Pattern::Element, element.color())
        }));
    }

    /// Adds a tinted circle on the ground.
    pub fn circle(&mut self, at: Point, radius: f32, color: Color) {
        self.area(Shape::Circle { radius }.at(at), Pattern::Plain, color);
    }

    /// Adds a glowing ring on the ground.
    pub fn ring(&mut self, at: Point, radius: f32, color: Color) {
        self.push(Visual::Ring { at, radius, color });
    }

    /// Adds a line 0.8 units wide between two positions, such as [`Point::raised`] gives.
    pub fn line(&mut self, from: [f32; 3], to: [f32; 3], style: LineStyle, color: Color) {
        self.push(Visual::Line { from, to, width: 0.8, style, color });
    }

    /// Adds a sign 1.8 units tall, centred on a position such as [`Point::raised`] gives.
    pub fn marker(&mut self, marker: Marker, at: [f32; 3], color: Color) {
        self.push(Visual::Marker { marker, at, size: 1.8, color });
    }

    /// Adds a waymark 2.5 units across.
    pub fn waymark(&mut self, waymark: Waymark, at: Point) {
        self.push(Visual::Waymark { waymark, at, radius: 1.25 });
    }

    fn light(&mut self, meshes: &[PlacedMesh], color: Color, intensity: f32, radius: f32) {
        self.visuals.extend(meshes.iter().map(|target| Visual::Glow {
            target: target.clone(),
            color,
            intensity,
            radius,
        }));
    }

    /// Whole ticks are subtracted first, so that a game which has run for days still animates smoothly.
    fn ticks_since(&self, tick: u64) -> Option<f32> {
        self.tick.checked_sub(tick).map(|ticks| ticks as f32 + self.alpha)
    }

    /// How far `area` is from showing to striking, while it is between the two.
    fn progress(&self, area: &FloorArea) -> Option<f32> {
        let window = area.window;
        let elapsed = self.ticks_since(window.shown).filter(|_| self.tick < window.impact)?;
        Some(elapsed / (window.impact - window.shown) as f32)
    }
}
