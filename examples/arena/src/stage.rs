//! `effect-vfx`'s renderer inside egui, and the camera that looks at the floor.

use crate::theme::NIGHT;
use effect_vfx::{Camera, DrawList, Footprint, Point, Renderer, Target, wgpu};
use eframe::egui::{Color32, Mesh, PaintCallbackInfo, Painter, Pos2, Rect, Vec2, vec2};
use eframe::egui_wgpu::{
    Callback, CallbackResources, CallbackTrait, RenderState, ScreenDescriptor,
};

/// Builds and prewarms every pipeline.
pub(crate) fn install(state: &RenderState) {
    let renderer = Renderer::new(&state.device, &state.queue, Target::new(state.target_format));
    state.renderer.write().callback_resources.insert(renderer);
}

/// A camera, and the part of the window that it fills.
#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub(crate) camera: Camera,
    pub(crate) rect: Rect,
}

impl Stage {
    /// Looks down on `floor` from the south, so that it just fits `free`, a part of `rect`.
    pub(crate) fn framing(floor: &Footprint, rect: Rect, free: Rect) -> Self {
        let edge = floor.outline(0.1).concat();
        let reach = edge.iter().fold(1.0_f32, |most, it| most.max(it.distance(Point::ORIGIN)));
        let eye = [0.0, 2.2 * reach, 2.3 * reach];
        let camera = Camera::look_at(eye, [0.0; 3], 40.0, rect.aspect_ratio());
        let mut stage = Stage { camera, rect };
        let seen: Vec<_> = edge.iter().map(|point| stage.project(point.raised(0.0))).collect();
        let seen = Rect::from_points(&seen);

        // Zooms and pans the picture, which keeps the perspective the same in every window.
        let zoom = (free.size() / seen.size()).min_elem().max(0.05);
        let pan = (free.center() - rect.center()) - (seen.center() - rect.center()) * zoom;
        let pan = pan / rect.size() * vec2(2.0, -2.0);
        for [x, y, _, w] in &mut stage.camera.projection {
            (*x, *y) = (*x * zoom + pan.x * *w, *y * zoom + pan.y * *w);
        }
        stage
    }

    pub(crate) fn project(&self, position: [f32; 3]) -> Pos2 {
        self.rect.lerp_inside(Vec2::from(self.camera.project(position).unwrap_or([-9.0; 2])))
    }

    /// Points on the screen for one unit of the world, at `at`.
    pub(crate) fn scale(&self, at: Point) -> f32 {
        let [here, east] = [at, at + Point::new(1.0, 0.0)].map(|it| self.project(it.raised(0.0)));
        here.distance(east)
    }

    /// Paints the night, and the sides of the pillar whose top is `floor`.
    pub(crate) fn paint_backdrop(&self, painter: &Painter, floor: &Footprint) {
        painter.rect_filled(self.rect, 0, NIGHT);
        let edge = floor.outline(0.01).concat();
        let mut sides: Vec<_> = edge.iter().zip(edge.iter().cycle().skip(1)).collect();
        sides.sort_by(|(a, b), (c, d)| (a.z + b.z).total_cmp(&(c.z + d.z)));
        let mut mesh = Mesh::default();
        for (from, to) in sides {
            let first = mesh.vertices.len() as u32;
            for corner in [from, to] {
                let lit = NIGHT.lerp_to_gamma(
                    Color32::from_rgb(44, 50, 68),
                    (0.7 - corner.x / 60.0).clamp(0.0, 1.0),
                );
                mesh.colored_vertex(self.project(corner.raised(0.0)), lit);
                mesh.colored_vertex(self.project(corner.raised(-4.0)), NIGHT);
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first + 1, first + 2, first + 3);
        }
        painter.add(mesh);
    }

    /// Paints the floor, then what `standing` paints, then the glows, lines, particles and markers.
    pub(crate) fn paint(&self, painter: &Painter, list: DrawList, standing: impl FnOnce()) {
        if self.rect.is_positive() {
            painter.add(Callback::new_paint_callback(self.rect, Layer::Floor(list, self.camera)));
            standing();
            painter.add(Callback::new_paint_callback(self.rect, Layer::Air));
        }
    }
}

enum Layer {
    Floor(DrawList, Camera),
    Air,
}

impl CallbackTrait for Layer {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: &ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if let (Layer::Floor(list, camera), Some(renderer)) =
            (self, resources.get_mut::<Renderer>())
        {
            renderer.prepare(list, camera);
        }
        Vec::new()
    }

    fn paint(
        &self,
        _: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        let Some(renderer) = resources.get::<Renderer>() else { return };
        match self {
            Layer::Floor(..) => renderer.draw_floor(pass),
            Layer::Air => renderer.draw_air(pass),
        }
    }
}
