use wgpu::BufferUsages;

use super::frame::{Frame, GLOW_BATCH, Instance};
use super::gpu::{self, Attachments, Growing, LIGHTEN, Stage, Target};
use super::{Camera, atlas};
use crate::{Color, DrawList, Marker, Mesh, Point};

const SHADER: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/patterns.wgsl"),
    include_str!("shaders/floor.wgsl"),
    include_str!("shaders/glow.wgsl"),
    include_str!("shaders/air.wgsl"),
);

/// The view matrix, the projection matrix, and whether the target wants linear colour.
type Globals = [[f32; 4]; 9];

/// Draws a [`DrawList`] into a render pass that you own, in at most three draw calls.
///
/// It owns every pipeline, buffer and texture that it uses and hands out none, so nothing shared can be
/// freed from outside. It holds one prepared frame: use one renderer for each view. Its shaders read
/// storage buffers, which rules out WebGL 2.
///
/// ```
/// use effect_vfx::{Camera, Color, DrawList, Point, Renderer, Target, wgpu};
///
/// fn load(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Renderer {
///     Renderer::new(device, queue, Target { sample_count: 4, ..Target::new(format) })
/// }
///
/// fn frame(renderer: &mut Renderer, list: &mut DrawList, tick: u64, pass: &mut wgpu::RenderPass<'_>) {
///     list.begin(tick, 0.0);
///     list.ring(Point::ORIGIN, 2.0, Color::SAFE);
///     renderer.prepare(list, &Camera::top_down(Point::ORIGIN, 40.0, 16.0 / 9.0));
///     renderer.draw(pass);
/// }
/// ```
///
/// In an egui-wgpu paint callback, keep the renderer in the callback resources, and call
/// [`prepare`](Self::prepare) from the callback's `prepare` and [`draw`](Self::draw) from its `paint`.
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    linear: bool,
    /// The floor, the glows and the air.
    layers: [Layer; 3],
    shared: Shared,
    bind_group: wgpu::BindGroup,
    frame: Frame,
}

/// What a prepared frame holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// The draw calls that [`Renderer::draw`] will make.
    pub draw_calls: usize,
    /// The instances in them: about one for each visual, and one for each particle.
    pub instances: usize,
    /// Visuals that were left out, for a number that is negative or not finite, a polygon without 3 to 64
    /// corners, or coming after a million instances or a million mesh triangles.
    pub skipped: usize,
    /// The meshes of which the renderer holds a copy.
    pub meshes: usize,
    /// The size of its buffers. They grow to fit the largest frame so far.
    pub buffer_bytes: u64,
}

struct Layer {
    pipeline: wgpu::RenderPipeline,
    instances: Growing,
    vertices: u32,
    count: u32,
}

/// What every layer's shader can read.
struct Shared {
    layout: wgpu::BindGroupLayout,
    globals: wgpu::Buffer,
    atlas: wgpu::TextureView,
    sampler: wgpu::Sampler,
    corners: Growing,
    triangles: Growing,
}

impl Renderer {
    /// Builds every pipeline and prewarms it with a throwaway frame, since some drivers compile only on
    /// first use. Call it while loading: no later call makes a pipeline or a texture.
    ///
    /// A `target` that the device cannot blend into is reported like any wgpu validation error.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Self {
        let shared = Shared::new(device, queue);
        let label = Some("effect-vfx");
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label,
            source: wgpu::ShaderSource::Wgsl(SHADER.into()),
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &[Some(&shared.layout)],
            immediate_size: 0,
        });
        let stage =
            Stage { module: &module, layout: Some(&layout), vertex: Instance::LAYOUT, target };
        let layer = |name, blend, quads: usize| Layer {
            pipeline: stage.pipeline(device, name, blend),
            instances: Growing::new(device, BufferUsages::VERTEX),
            vertices: 6 * quads as u32,
            count: 0,
        };
        let over = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
        let mut renderer = Self {
            device: device.clone(),
            queue: queue.clone(),
            linear: target.is_linear(),
            layers: [
                layer("floor", over, 1),
                layer("glow", LIGHTEN, GLOW_BATCH),
                layer("air", over, 1),
            ],
            bind_group: shared.bind_group(device),
            shared,
            frame: Frame::default(),
        };
        renderer.prewarm(target);
        renderer
    }

    /// Uploads `list` as seen by `camera`, in time linear in its visuals and particles. The upload runs
    /// with the queue's next submission.
    pub fn prepare(&mut self, list: &DrawList, camera: &Camera) -> FrameStats {
        let Self { device, queue, layers, shared, frame, .. } = self;
        frame.build(list);

        let mut globals = Globals::default();
        globals[..4].copy_from_slice(&camera.view);
        globals[4..8].copy_from_slice(&camera.projection);
        globals[8][0] = f32::from(self.linear);
        queue.write_buffer(&shared.globals, 0, bytemuck::cast_slice(&globals));

        let mut replaced = shared.corners.write(device, queue, &frame.corners);
        if std::mem::take(&mut frame.meshes.changed) {
            replaced |= shared.triangles.write(device, queue, &frame.meshes.triangles);
        }
        if replaced {
            self.bind_group = shared.bind_group(device);
        }
        for (layer, instances) in layers.iter_mut().zip([&frame.floor, &frame.glow, &frame.air]) {
            layer.instances.write(device, queue, instances);
            layer.count = instances.len() as u32;
        }

        let buffers =
            layers.iter().map(|layer| &layer.instances).chain([&shared.corners, &shared.triangles]);
        FrameStats {
            draw_calls: in_use(layers).count(),
            instances: layers.iter().map(|layer| layer.count as usize).sum(),
            skipped: frame.skipped,
            meshes: frame.meshes.len(),
            buffer_bytes: buffers.map(|buffer| buffer.0.size()).sum(),
        }
    }

    /// Draws the prepared frame in the pass's viewport. Sets the pipeline, bind group 0 and vertex buffer 0.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.draw_floor(pass);
        self.draw_air(pass);
    }

    /// Draws only the areas, rings and waymarks. Without a depth buffer, draw your units after this and
    /// before [`draw_air`](Self::draw_air).
    pub fn draw_floor(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.draw_layers(&self.layers[..1], pass);
    }

    /// Draws only the glows, lines, bursts and markers.
    pub fn draw_air(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.draw_layers(&self.layers[1..], pass);
    }

    fn draw_layers(&self, layers: &[Layer], pass: &mut wgpu::RenderPass<'_>) {
        for layer in in_use(layers) {
            pass.set_pipeline(&layer.pipeline);
            pass.set_bind_group(0, &self.bind_group, &[]);
            pass.set_vertex_buffer(0, layer.instances.0.slice(..));
            pass.draw(0..layer.vertices, 0..layer.count);
        }
    }

    fn prewarm(&mut self, target: Target) {
        let camera = Camera::top_down(Point::ORIGIN, 4.0, 1.0);
        let mut list = DrawList::new(1);
        list.circle(Point::ORIGIN, 1.0, Color::WHITE);
        list.glow(&[Mesh::sword().placed([0.0; 3], 0.0)], Color::WHITE);
        list.marker(Marker::Star, [0.0; 3], Color::WHITE);
        self.prepare(&list, &camera);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.draw(&mut Attachments::new(&self.device, [8, 8], target).begin(
            &mut encoder,
            None,
            wgpu::Color::BLACK,
        ));
        self.queue.submit([encoder.finish()]);

        list.begin(0, 0.0);
        self.prepare(&list, &camera);
    }
}

fn in_use(layers: &[Layer]) -> impl Iterator<Item = &Layer> {
    layers.iter().filter(|layer| layer.count > 0)
}

impl Shared {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        use wgpu::{BindingType, BufferBindingType, ShaderStages};
        let buffer =
            |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let storage = buffer(BufferBindingType::Storage { read_only: true });
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let entries = [
            (0, ShaderStages::VERTEX_FRAGMENT, buffer(BufferBindingType::Uniform)),
            (1, ShaderStages::FRAGMENT, texture),
            (2, ShaderStages::FRAGMENT, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
            (3, ShaderStages::FRAGMENT, storage),
            (4, ShaderStages::VERTEX, storage),
        ]
        .map(|(binding, visibility, ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        });
        Self {
            layout: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            }),
            globals: gpu::buffer(device, size_of::<Globals>() as u64, BufferUsages::UNIFORM),
            atlas: atlas::bake(device, queue),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            }),
            corners: Growing::new(device, BufferUsages::STORAGE),
            triangles: Growing::new(device, BufferUsages::STORAGE),
        }
    }

    fn bind_group(&self, device: &wgpu::Device) -> wgpu::BindGroup {
        let entries = [
            (0, self.globals.as_entire_binding()),
            (1, wgpu::BindingResource::TextureView(&self.atlas)),
            (2, wgpu::BindingResource::Sampler(&self.sampler)),
            (3, self.corners.0.as_entire_binding()),
            (4, self.triangles.0.as_entire_binding()),
        ]
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        })
    }
}
