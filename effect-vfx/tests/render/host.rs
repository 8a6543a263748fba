//! Drawing into a pass that a game owns.

use effect_vfx::wgpu::{self, CompareFunction, TextureFormat, TextureUsages};
use effect_vfx::{
    Color, Depth, DrawList, LineStyle, Marker, Mesh, Pattern, Point, Renderer, Shape, Target,
};

use crate::{SIDE, camera, differing, list, picture};

pub(crate) struct Host {
    pub(crate) instance: wgpu::Instance,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
}

impl Host {
    pub(crate) fn new() -> Self {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let (device, queue) =
            pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        Self { instance, device, queue }
    }

    /// Runs a pass over black, with any depth cleared to `depth`, and returns its bytes.
    pub(crate) fn pass(
        &self,
        target: Target,
        depth: f32,
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) -> Vec<u8> {
        let size = wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 };
        let view = |format, sample_count, usage| {
            let (dimension, usage) =
                (wgpu::TextureDimension::D2, usage | TextureUsages::RENDER_ATTACHMENT);
            let texture = wgpu::TextureDescriptor {
                label: None,
                size,
                mip_level_count: 1,
                sample_count,
                dimension,
                format,
                usage,
                view_formats: &[],
            };
            self.device.create_texture(&texture).create_view(&Default::default())
        };
        let resolved = view(target.format, 1, TextureUsages::COPY_SRC);
        let samples = (target.sample_count > 1)
            .then(|| view(target.format, target.sample_count, TextureUsages::empty()));
        let depth_view = target
            .depth
            .map(|depth| view(depth.format, target.sample_count, TextureUsages::empty()));

        let mut encoder = self.device.create_command_encoder(&Default::default());
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: samples.as_ref().unwrap_or(&resolved),
                depth_slice: None,
                resolve_target: samples.as_ref().map(|_| &resolved),
                ops: Default::default(),
            })],
            depth_stencil_attachment: depth_view.as_ref().map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(wgpu::Operations {
                        load: wgpu::LoadOp::Clear(depth),
                        store: wgpu::StoreOp::Discard,
                    }),
                    stencil_ops: None,
                }
            }),
            ..Default::default()
        }));
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let bytes = u64::from(SIDE * SIDE * 4);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes,
            usage,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIDE * 4), ..Default::default() };
        encoder.copy_texture_to_buffer(
            resolved.texture().as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            size,
        );
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., Result::unwrap);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).unwrap().to_vec()
    }
}

fn floor(list: &mut DrawList) {
    list.area(
        Shape::Circle { radius: 3.0 }.at(Point::new(-6.0, -6.0)),
        Pattern::Solid,
        Color::rgb(200, 100, 50),
    );
    list.circle(Point::new(6.0, -6.0), 3.0, Color::SAFE);
}

fn air(list: &mut DrawList) {
    list.glow(&[Mesh::sword().placed([-6.0, 3.0, 6.0], 30.0)], Color::DANGER);
    list.marker(Marker::Star, [0.0, 3.0, 6.0], Color::WHITE);
    list.line([3.0, 3.0, 6.0], [9.0, 3.0, 6.0], LineStyle::Beam, Color::DANGER);
}

fn both(list: &mut DrawList) {
    floor(list);
    air(list);
}

#[test]
fn the_picture_is_the_same_in_the_callers_format_and_sample_count() {
    let (host, expected) = (Host::new(), picture(&camera(), both));
    let depth = Some(Depth {
        format: TextureFormat::Depth24PlusStencil8,
        compare: CompareFunction::LessEqual,
    });
    for (format, sample_count, depth) in
        [(TextureFormat::Bgra8Unorm, 4, depth), (TextureFormat::Bgra8UnormSrgb, 1, None)]
    {
        let target = Target { format, sample_count, depth };
        let mut renderer = Renderer::new(&host.device, &host.queue, target);
        renderer.prepare(&list(both), &camera());
        let mut bytes = host.pass(target, 1.0, |pass| renderer.draw(pass));
        bytes.chunks_mut(4).for_each(|pixel| pixel.swap(0, 2));
        assert_eq!(differing(&bytes, &expected.rgba), 0, "{target:?}");
    }
}

#[test]
fn the_callers_depth_hides_what_is_behind_it_and_the_layers_draw_apart() {
    let host = Host::new();
    let depth =
        Some(Depth { format: TextureFormat::Depth32Float, compare: CompareFunction::LessEqual });
    let target = Target { depth, ..Target::new(TextureFormat::Rgba8Unorm) };
    let mut renderer = Renderer::new(&host.device, &host.queue, target);
    assert!(
        host.pass(target, 1.0, |pass| renderer.draw(pass)).iter().all(|&byte| byte == 0),
        "prewarming left a trace"
    );

    renderer.prepare(&list(both), &camera());
    let (floor, air) = (picture(&camera(), floor).rgba, picture(&camera(), air).rgba);
    // As if the game had drawn a roof one unit above the ground.
    assert_eq!(differing(&host.pass(target, 0.499, |pass| renderer.draw(pass)), &air), 0);
    assert_eq!(differing(&host.pass(target, 1.0, |pass| renderer.draw_air(pass)), &air), 0);
    assert_eq!(differing(&host.pass(target, 1.0, |pass| renderer.draw_floor(pass)), &floor), 0);
}

// egui-wgpu's callback resources, and the callbacks themselves, take only such types.
const _: () = {
    const fn can_be_shared<T: Send + Sync + 'static>() {}
    can_be_shared::<(Renderer, DrawList)>();
};
