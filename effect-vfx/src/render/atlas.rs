//! Tessellates the symbols with lyon and draws them once into the texture that all visuals share.

use lyon_extra::parser::{ParserOptions, PathParser, Source};
use lyon_tessellation::geometry_builder::simple_builder;
use lyon_tessellation::math::{Angle, Rotation};
use lyon_tessellation::path::Path;
use lyon_tessellation::{
    FillOptions, FillTessellator, LineCap, LineJoin, StrokeOptions, StrokeTessellator,
    VertexBuffers,
};
use wgpu::util::DeviceExt;

use super::gpu::{Attachments, LIGHTEN, Stage, Target};
use super::symbols::{Part, SYMBOLS};

/// `common.wgsl` knows this grid too.
const GRID: [u32; 2] = [8, 4];
const CELL: u32 = 256;
const LEVELS: u32 = 6;
/// Red is the symbol, and green is the symbol with the dark border that keeps it readable on any ground.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg8Unorm;
const BORDER: f32 = 7.0;
const TOLERANCE: f32 = 0.15;

pub(super) fn bake(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let size = GRID.map(|cells| cells * CELL);
    let target = Target { sample_count: 4, ..Target::new(FORMAT) };
    let atlas = super::gpu::texture(
        device,
        size,
        Target::new(FORMAT),
        LEVELS,
        wgpu::TextureUsages::TEXTURE_BINDING,
    );
    let level = |base_mip_level| {
        atlas.create_view(&wgpu::TextureViewDescriptor {
            base_mip_level,
            mip_level_count: Some(1),
            ..Default::default()
        })
    };
    let vertices = tessellate();
    let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("effect-vfx symbols"),
        contents: bytemuck::cast_slice(&vertices),
        usage: wgpu::BufferUsages::VERTEX,
    });
    let module = device.create_shader_module(wgpu::include_wgsl!("shaders/atlas.wgsl"));
    let vertex = wgpu::VertexBufferLayout {
        array_stride: size_of::<[f32; 3]>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3],
    };
    let pipeline =
        Stage { module: &module, layout: None, vertex, target }.pipeline(device, "symbol", LIGHTEN);

    let mut encoder = device.create_command_encoder(&Default::default());
    let attachments = Attachments::new(device, size, target);
    let mut pass = attachments.begin(&mut encoder, Some(&level(0)), wgpu::Color::TRANSPARENT);
    pass.set_pipeline(&pipeline);
    pass.set_vertex_buffer(0, buffer.slice(..));
    pass.draw(0..vertices.len() as u32, 0..1);
    drop(pass);
    let shrink = wgpu::util::TextureBlitterBuilder::new(device, FORMAT)
        .sample_type(wgpu::FilterMode::Linear)
        .build();
    for smaller in 1..LEVELS {
        shrink.copy(device, &mut encoder, &level(smaller - 1), &level(smaller));
    }
    queue.submit([encoder.finish()]);
    atlas.create_view(&Default::default())
}

/// Triangle corners in clip space, each with 1 for the symbol or 0 for its border.
fn tessellate() -> Vec<[f32; 3]> {
    let mut vertices = Vec::new();
    for (cell, parts) in (0..).zip(SYMBOLS) {
        let clip = |value: f32, index: u32, cells: u32| {
            (value / 100.0 + 1.0 + 2.0 * index as f32) / cells as f32 - 1.0
        };
        for part in parts {
            for (ink, mesh) in layers(part) {
                for copy in 0..part.copies {
                    let turn =
                        Rotation::new(Angle::two_pi() * f32::from(copy) / f32::from(part.copies));
                    vertices.extend(mesh.indices.iter().map(|&index| {
                        let corner = turn.transform_point(mesh.vertices[usize::from(index)]);
                        [
                            clip(corner.x, cell % GRID[0], GRID[0]),
                            -clip(corner.y, cell / GRID[0], GRID[1]),
                            ink,
                        ]
                    }));
                }
            }
        }
    }
    vertices
}

type Triangles = VertexBuffers<lyon_tessellation::math::Point, u16>;

fn layers(part: &Part) -> [(f32, Triangles); 2] {
    const VALID: &str = "the built-in symbols are valid paths";
    let mut builder = Path::builder_with_attributes(0);
    PathParser::new()
        .parse(&ParserOptions::DEFAULT, &mut Source::new(part.path.chars()), &mut builder)
        .expect(VALID);
    let path = builder.build();
    let mesh = |stroke: Option<f32>| {
        let mut triangles = Triangles::new();
        let output = &mut simple_builder(&mut triangles);
        let pen = StrokeOptions::tolerance(TOLERANCE)
            .with_line_cap(LineCap::Round)
            .with_line_join(LineJoin::Round);
        match stroke {
            Some(width) => {
                StrokeTessellator::new().tessellate_path(&path, &pen.with_line_width(width), output)
            }
            None => FillTessellator::new().tessellate_path(
                &path,
                &FillOptions::tolerance(TOLERANCE),
                output,
            ),
        }
        .expect(VALID);
        triangles
    };
    [(1.0, mesh(part.stroke)), (0.0, mesh(Some(part.stroke.unwrap_or(0.0) + 2.0 * BORDER)))]
}
