use crate::{Color, Element, Footprint, LineStyle, Marker, Pattern, PlacedMesh, Point, Waymark};

/// One thing to draw in one frame, with every override applied. A renderer reads these.
#[derive(Clone, Debug, PartialEq)]
pub enum Visual {
    /// A filled footprint.
    Area(Area),
    /// A glowing ring on the ground.
    Ring {
        /// Its centre.
        at: Point,
        /// From the centre to its brightest line.
        radius: f32,
        /// Its colour.
        color: Color,
    },
    /// A line between two positions in space.
    Line {
        /// Its start.
        from: [f32; 3],
        /// Its end.
        to: [f32; 3],
        /// Its width, with its glow.
        width: f32,
        /// How it looks.
        style: LineStyle,
        /// Its colour.
        color: Color,
    },
    /// Particles thrown up from a footprint.
    Burst(Burst),
    /// A sign that faces the camera.
    Marker {
        /// Which sign.
        marker: Marker,
        /// Its centre in space.
        at: [f32; 3],
        /// Its height.
        size: f32,
        /// Its colour.
        color: Color,
    },
    /// A named spot on the floor.
    Waymark {
        /// Which one.
        waymark: Waymark,
        /// Its centre.
        at: Point,
        /// From the centre to its frame.
        radius: f32,
    },
    /// A halo around a mesh.
    Glow {
        /// What glows.
        target: PlacedMesh,
        /// Its colour.
        color: Color,
        /// Its brightness; 1 is usual.
        intensity: f32,
        /// How far it reaches past the mesh.
        radius: f32,
    },
}

/// A filled footprint at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    /// The ground that it covers. Nothing is drawn outside.
    pub footprint: Footprint,
    /// What fills it.
    pub pattern: Pattern,
    /// Whose pattern [`Pattern::Element`] shows.
    pub element: Element,
    /// Its colour and opacity.
    pub color: Color,
    /// The size of the pattern; 1 is usual.
    pub scale: f32,
    /// The pace of the pattern; 1 is usual.
    pub speed: f32,
    /// How far it has filled on its way to impact, from 0 to 1.
    pub progress: f32,
    /// How brightly it flashes, from 0 to 1.
    pub flash: f32,
}

impl Area {
    /// An area at rest: neither filling nor flashing.
    pub fn new(footprint: Footprint, pattern: Pattern, color: Color) -> Self {
        let element = Element::default();
        Self {
            footprint,
            pattern,
            element,
            color,
            scale: 1.0,
            speed: 1.0,
            progress: 0.0,
            flash: 0.0,
        }
    }
}

/// A burst of particles at one moment. The same values always give the same picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Burst {
    /// The ground from which the particles start.
    pub footprint: Footprint,
    /// Gives them their form and motion.
    pub element: Element,
    /// Their colour.
    pub color: Color,
    /// How many there are. At most 2,000 are drawn.
    pub count: u32,
    /// Their size; 1 is usual.
    pub size: f32,
    /// How high they fly.
    pub height: f32,
    /// How much of the burst has played, from 0 to 1.
    pub age: f32,
    /// Chooses where they start.
    pub seed: u64,
}
