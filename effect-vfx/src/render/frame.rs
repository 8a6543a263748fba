//! Turns visuals into the instances that the shaders read.

use super::meshes::MeshStore;
use super::{particles, symbols};
use crate::point::sin_cos;
use crate::{Area, Burst, Color, DrawList, Marker, PlacedMesh, Point, Shape, Visual};

/// `glow.wgsl` draws this many triangles for each instance.
pub(super) const GLOW_BATCH: usize = 16;
/// Keeps the instance buffer inside the 256 MB that every device allows.
const MAX_INSTANCES: usize = 1 << 20;
const MAX_CORNERS: usize = 1 << 22;
/// Animations start over after this many seconds, before an `f32` gets too coarse for them.
const TIME_WRAP: f64 = 3600.0;

/// What an instance draws. The shaders have a constant for each.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Sector,
    Bar,
    Cross,
    Polygon,
    Ring,
    Waymark,
    Line,
    Marker,
    Emblem,
    Spark,
    Puff,
    Glow,
}

/// One quad. Each shader says what it reads from `data` and `tags`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    data: [[f32; 4]; 4],
    color: [u8; 4],
    tags: [u8; 4],
}

impl Instance {
    pub(super) const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Unorm8x4, 5 => Uint8x4,
        ],
    };

    pub(super) fn new(
        kind: Kind,
        tags: [u8; 2],
        Color { r, g, b, a }: Color,
        data: [[f32; 4]; 4],
    ) -> Self {
        Self { data, color: [r, g, b, a], tags: [kind as u8, tags[0], tags[1], 0] }
    }

    fn is_finite(&self) -> bool {
        // Without a short cut, so that it vectorises.
        self.data.as_flattened().iter().fold(true, |finite, value| finite & value.is_finite())
    }
}

pub(super) fn extended([x, y, z]: [f32; 3], w: f32) -> [f32; 4] {
    [x, y, z, w]
}

/// One frame's instances, by layer. The memory is kept from frame to frame.
#[derive(Default)]
pub(super) struct Frame {
    pub(super) floor: Vec<Instance>,
    pub(super) glow: Vec<Instance>,
    pub(super) air: Vec<Instance>,
    pub(super) corners: Vec<[f32; 2]>,
    pub(super) meshes: MeshStore,
    pub(super) skipped: usize,
    seconds: f64,
}

impl Frame {
    pub(super) fn build(&mut self, list: &DrawList) {
        self.floor.clear();
        self.glow.clear();
        self.air.clear();
        self.corners.clear();
        self.meshes.sweep();
        self.skipped = 0;
        self.seconds = list.seconds();
        // Markers come last, so that no burst hides one.
        let is_marker = |visual: &&Visual| matches!(visual, Visual::Marker { .. });
        let visuals = list.visuals().iter();
        for visual in
            visuals.clone().filter(|visual| !is_marker(visual)).chain(visuals.filter(is_marker))
        {
            let before = [self.floor.len(), self.glow.len(), self.air.len()];
            let added = before.iter().sum::<usize>() < MAX_INSTANCES && self.add(visual).is_some();
            let layers = [&mut self.floor, &mut self.glow, &mut self.air];
            if !added
                || !layers
                    .iter()
                    .zip(before)
                    .all(|(layer, start)| layer[start..].iter().all(Instance::is_finite))
            {
                layers.into_iter().zip(before).for_each(|(layer, start)| layer.truncate(start));
                self.skipped += 1;
            }
        }
    }

    /// `None` if the visual cannot be drawn.
    fn add(&mut self, visual: &Visual) -> Option<()> {
        let time = self.time(1.0);
        let decal = |kind, tags, color, at: Point, radius: f32| {
            let reach = radius * 1.1 + 0.6;
            let data = [
                [at.x, at.z, 0.0, 1.0],
                [-reach, -reach, reach, reach],
                [radius, 0.0, 0.0, 0.0],
                [1.0, time, 0.0, 0.0],
            ];
            (radius >= 0.0).then(|| Instance::new(kind, tags, color, data))
        };
        match *visual {
            Visual::Area(ref area) => self.area(area)?,
            Visual::Ring { at, radius, color } => {
                self.floor.push(decal(Kind::Ring, [0; 2], color, at, radius)?)
            }
            Visual::Waymark { waymark, at, radius } => {
                let tags = [symbols::waymark(waymark), waymark as u8 / 4];
                self.floor.push(decal(Kind::Waymark, tags, waymark.color(), at, radius)?);
            }
            Visual::Line { width: size, .. }
            | Visual::Marker { size, .. }
            | Visual::Burst(Burst { size, .. })
                if size < 0.0 =>
            {
                return None;
            }
            Visual::Line { from, to, width, style, color } => {
                let data = [extended(from, width), extended(to, time), [0.0; 4], [0.0; 4]];
                self.air.push(Instance::new(Kind::Line, [style as u8, 0], color, data));
            }
            Visual::Burst(ref burst) => particles::emit(burst, &mut self.air)?,
            Visual::Marker { marker, at, size, color } => self.marker(marker, at, size, color),
            Visual::Glow { ref target, color, intensity, radius } => {
                self.glow(target, color, intensity, radius)?
            }
        }
        Some(())
    }

    fn time(&self, speed: f32) -> f32 {
        (self.seconds % TIME_WRAP) as f32 * speed
    }

    fn area(&mut self, area: &Area) -> Option<()> {
        let square = |reach: f32| [-reach, -reach, reach, reach];
        let (kind, bounds, form) = match area.footprint.shape {
            Shape::Circle { radius } => (Kind::Sector, square(radius), [0.0, radius, 0.0, -1.0]),
            Shape::Donut { inner, outer } => {
                (Kind::Sector, square(outer), [inner, outer, 0.0, -1.0])
            }
            Shape::Cone { radius, angle } => {
                let (sin, cos) = sin_cos(angle / 2.0);
                let (side, back) =
                    if cos > 0.0 { (radius * sin, 0.0) } else { (radius, -radius * cos) };
                (Kind::Sector, [-side, -radius, side, back], [0.0, radius, sin, cos])
            }
            Shape::Rect { width, length } => {
                (Kind::Bar, [-width, -length, width, length].map(|v| v / 2.0), [0.0; 4])
            }
            Shape::Line { width, length } => {
                (Kind::Bar, [-width / 2.0, -length, width / 2.0, 0.0], [0.0; 4])
            }
            Shape::Cross { width, length } => {
                (Kind::Cross, square(length / 2.0), [width / 2.0, length / 2.0, 0.0, 0.0])
            }
            Shape::Polygon { ref points } => self.polygon(points)?,
        };
        let (at, (sin, cos)) = (area.footprint.at, sin_cos(area.footprint.facing));
        let data = [
            [at.x, at.z, sin, cos],
            bounds,
            form,
            [area.scale, self.time(area.speed), area.progress, area.flash],
        ];
        self.floor.push(Instance::new(
            kind,
            [area.pattern as u8, area.element as u8],
            area.color,
            data,
        ));
        (bounds[0] <= bounds[2] && bounds[1] <= bounds[3] && area.scale > 0.0).then_some(())
    }

    fn polygon(&mut self, points: &[Point]) -> Option<(Kind, [f32; 4], [f32; 4])> {
        let first = self.corners.len();
        let finite = points.iter().all(|point| point.length_squared().is_finite());
        if !finite
            || !(3..=Shape::MAX_POINTS).contains(&points.len())
            || first + points.len() > MAX_CORNERS
        {
            return None;
        }
        self.corners.extend(points.iter().map(|point| [point.x, point.z]));
        let empty = [f32::MAX, f32::MAX, f32::MIN, f32::MIN];
        let bounds = points
            .iter()
            .fold(empty, |b, p| [b[0].min(p.x), b[1].min(p.z), b[2].max(p.x), b[3].max(p.z)]);
        let reach = points.iter().map(|point| point.length_squared()).fold(0.0, f32::max).sqrt();
        Some((Kind::Polygon, bounds, [first as f32, points.len() as f32, reach, 0.0]))
    }

    fn marker(&mut self, marker: Marker, at: [f32; 3], size: f32, color: Color) {
        let symbols = symbols::marker(marker);
        let middle = (symbols.clone().count() - 1) as f32 / 2.0;
        self.air.extend(symbols.enumerate().map(|(i, symbol)| {
            let data = [
                extended(at, size * 0.64),
                [0.0, 0.0, 0.0, 0.0],
                [i as f32 - middle, 0.0, 0.0, 0.0],
                [0.0; 4],
            ];
            Instance::new(Kind::Marker, [symbol, 0], color, data)
        }));
    }

    fn glow(
        &mut self,
        target: &PlacedMesh,
        color: Color,
        intensity: f32,
        radius: f32,
    ) -> Option<()> {
        let triangles = self.meshes.locate(&target.mesh)?;
        let [x, y, z] = [0, 1, 2].map(|row| target.transform.map(|column| column[row]));
        self.glow.extend(triangles.clone().step_by(GLOW_BATCH).map(|first| {
            Instance::new(
                Kind::Glow,
                [0; 2],
                color,
                [x, y, z, [first as f32, triangles.end as f32, intensity, radius]],
            )
        }));
        (radius > 0.0).then_some(())
    }
}
