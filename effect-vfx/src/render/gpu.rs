//! The wgpu plumbing that the renderer, the atlas and off-screen drawing share.

const LABEL: Option<&str> = Some("effect-vfx");

/// The attachments of the render pass that a [`Renderer`](crate::Renderer) will draw into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The colour format. sRGB and floating-point formats get linear colour, and others sRGB values.
    pub format: wgpu::TextureFormat,
    /// Samples for each pixel. Edges are smooth at 1, too.
    pub sample_count: u32,
    /// The depth attachment, if the pass has one.
    pub depth: Option<Depth>,
}

/// How visuals are tested against a depth attachment. They never write to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depth {
    /// The attachment's format.
    pub format: wgpu::TextureFormat,
    /// `LessEqual` for usual depth, `GreaterEqual` for reversed, `Always` to draw over everything.
    pub compare: wgpu::CompareFunction,
}

impl Target {
    /// A pass with one colour attachment, no multisampling and no depth.
    pub const fn new(format: wgpu::TextureFormat) -> Self {
        Self { format, sample_count: 1, depth: None }
    }

    pub(super) fn is_linear(self) -> bool {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        self.format.is_srgb() || matches!(self.format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
    }
}

/// Keeps the brighter of the two, so overlapping triangles add up to their union.
pub(super) const LIGHTEN: wgpu::BlendState = {
    let one = wgpu::BlendFactor::One;
    let max = wgpu::BlendComponent {
        src_factor: one,
        dst_factor: one,
        operation: wgpu::BlendOperation::Max,
    };
    wgpu::BlendState { color: max, alpha: max }
};

/// What a family of pipelines has in common.
pub(super) struct Stage<'a> {
    pub(super) module: &'a wgpu::ShaderModule,
    pub(super) layout: Option<&'a wgpu::PipelineLayout>,
    pub(super) vertex: wgpu::VertexBufferLayout<'a>,
    pub(super) target: Target,
}

impl Stage<'_> {
    /// From the entry points `{name}_vertex` and `{name}_fragment`.
    pub(super) fn pipeline(
        &self,
        device: &wgpu::Device,
        name: &str,
        blend: wgpu::BlendState,
    ) -> wgpu::RenderPipeline {
        let Target { format, sample_count, depth } = self.target;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&format!("effect-vfx {name}")),
            layout: self.layout,
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(&format!("{name}_vertex")),
                compilation_options: Default::default(),
                buffers: &[Some(self.vertex.clone())],
            },
            fragment: Some(wgpu::FragmentState {
                module: self.module,
                entry_point: Some(&format!("{name}_fragment")),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend: Some(blend), ..format.into() })],
            }),
            primitive: Default::default(),
            depth_stencil: depth.map(|Depth { format, compare }| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: sample_count, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

pub(super) fn texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    Target { format, sample_count, .. }: Target,
    mip_level_count: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: LABEL,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    })
}

pub(super) fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: LABEL,
        size,
        usage,
        mapped_at_creation: false,
    })
}

/// Textures of our own that match a [`Target`].
pub(super) struct Attachments {
    pub(super) color: wgpu::TextureView,
    depth: Option<wgpu::TextureView>,
}

impl Attachments {
    pub(super) fn new(device: &wgpu::Device, size: [u32; 2], target: Target) -> Self {
        let view = |format, usage| {
            texture(device, size, Target { format, ..target }, 1, usage)
                .create_view(&Default::default())
        };
        let none = wgpu::TextureUsages::empty();
        let readable = if target.sample_count == 1 { wgpu::TextureUsages::COPY_SRC } else { none };
        Self {
            color: view(target.format, readable),
            depth: target.depth.map(|depth| view(depth.format, none)),
        }
    }

    pub(super) fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        resolve_target: Option<&wgpu::TextureView>,
        clear: wgpu::Color,
    ) -> wgpu::RenderPass<'a> {
        let ops =
            wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment {
            view: &self.color,
            depth_slice: None,
            resolve_target,
            ops,
        };
        let depth = |view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: LABEL,
            color_attachments: &[Some(color)],
            depth_stencil_attachment: self.depth.as_ref().map(depth),
            ..Default::default()
        })
    }
}

/// A buffer that is replaced by a larger one when its contents outgrow it.
pub(super) struct Growing(pub(super) wgpu::Buffer);

impl Growing {
    const SMALLEST: u64 = 4096;

    pub(super) fn new(device: &wgpu::Device, usage: wgpu::BufferUsages) -> Self {
        Self(buffer(device, Self::SMALLEST, usage))
    }

    /// Whether the buffer was replaced.
    pub(super) fn write<T: bytemuck::Pod>(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        items: &[T],
    ) -> bool {
        let size = size_of_val(items) as u64;
        let outgrown = size > self.0.size();
        if outgrown {
            self.0 = buffer(device, size.next_power_of_two(), self.0.usage());
        }
        if size > 0 {
            queue.write_buffer(&self.0, 0, bytemuck::cast_slice(items));
        }
        outgrown
    }
}
