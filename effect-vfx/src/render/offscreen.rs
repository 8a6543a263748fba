use std::path::Path;
use std::{fmt, io};

use super::gpu::{self, Attachments, Target};
use super::{Camera, Renderer};
use crate::{Color, DrawList};

const TARGET: Target = Target::new(wgpu::TextureFormat::Rgba8Unorm);

/// Draws lists to images on a device of its own, with no window. A software driver will do.
///
/// ```
/// use effect_vfx::{Camera, Color, DrawList, Element, Offscreen, Point, Shape};
///
/// let mut list = DrawList::new(32);
/// list.element_area(Shape::Circle { radius: 4.0 }.at(Point::ORIGIN), Element::Ice);
///
/// let camera = Camera::top_down(Point::ORIGIN, 10.0, 1.0);
/// let image = Offscreen::new()?.render(&list, &camera, [256, 256], Color::BLACK)?;
/// assert_ne!(image.pixel(128, 128), Color::BLACK);
/// assert_eq!(image.pixel(0, 0), Color::BLACK);
/// # let path = std::env::temp_dir().join(format!("effect-vfx-{}.png", std::process::id()));
/// image.save_png(&path)?;
/// # std::fs::remove_file(path)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Offscreen {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
}

/// Why nothing could be drawn off screen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OffscreenError {
    /// No graphics driver was found. Holds wgpu's account of the search.
    NoAdapter(String),
    /// The driver refused a device, or lost it. Holds wgpu's message.
    Device(String),
    /// A side of the image is 0 or over the limit.
    Size {
        /// The width and height that were asked for.
        size: [u32; 2],
        /// The longest side that can be drawn.
        limit: u32,
    },
}

impl fmt::Display for OffscreenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoAdapter(cause) => write!(
                f,
                "no graphics driver was found; without a GPU, install a software one such as mesa-vulkan-drivers ({cause})"
            ),
            Self::Device(cause) => write!(f, "the graphics device failed: {cause}"),
            Self::Size { size: [width, height], limit } => {
                write!(
                    f,
                    "each side of an image must be from 1 to {limit} pixels, but it is {width} by {height}"
                )
            }
        }
    }
}

impl std::error::Error for OffscreenError {}

fn device_error(cause: impl fmt::Display) -> OffscreenError {
    OffscreenError::Device(cause.to_string())
}

impl Offscreen {
    /// Opens the default graphics adapter, heeding wgpu's `WGPU_BACKEND` variable.
    ///
    /// # Errors
    ///
    /// If there is no adapter, or it gives no device.
    pub fn new() -> Result<Self, OffscreenError> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .map_err(|cause| OffscreenError::NoAdapter(cause.to_string()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))
            .map_err(device_error)?;
        let renderer = Renderer::new(&device, &queue, TARGET);
        Ok(Self { device, queue, renderer })
    }

    /// The renderer that it draws with.
    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// Draws `list` over `background`, whose alpha is ignored, and waits for the `[width, height]` pixels.
    ///
    /// # Errors
    ///
    /// If the size is out of range, or the device is lost.
    pub fn render(
        &mut self,
        list: &DrawList,
        camera: &Camera,
        size: [u32; 2],
        background: Color,
    ) -> Result<Image, OffscreenError> {
        let limit = self.device.limits().max_texture_dimension_2d;
        if size.iter().any(|side| !(1..=limit).contains(side)) {
            return Err(OffscreenError::Size { size, limit });
        }
        let [width, height] = size;
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu::buffer(
            &self.device,
            u64::from(stride) * u64::from(height),
            wgpu::BufferUsages::MAP_READ,
        );
        let attachments = Attachments::new(&self.device, size, TARGET);
        let [r, g, b] =
            [background.r, background.g, background.b].map(|channel| f64::from(channel) / 255.0);

        self.renderer.prepare(list, camera);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut attachments.begin(
            &mut encoder,
            None,
            wgpu::Color { r, g, b, a: 1.0 },
        ));
        let texture = attachments.color.texture();
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);

        // A failed mapping shows up as an error from `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(device_error)?;
        let mapped = buffer.get_mapped_range(..).map_err(device_error)?;
        let rows: Vec<_> =
            mapped.chunks(stride as usize).map(|row| &row[..width as usize * 4]).collect();
        Ok(Image { width, height, rgba: rows.concat() })
    }
}

/// Opaque sRGB pixels.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Four bytes for each pixel, row by row from the top.
    pub rgba: Vec<u8>,
}

impl Image {
    /// The colour in column `x` of row `y`.
    ///
    /// # Panics
    ///
    /// If that is outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        assert!(x < self.width && y < self.height, "pixel ({x}, {y}) is outside {self:?}");
        let [r, g, b, a] = self.rgba.as_chunks().0[y as usize * self.width as usize + x as usize];
        Color { r, g, b, a }
    }

    /// Writes it as a PNG, replacing any file at `path`.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, naming it, or if `rgba` no longer fits the size.
    pub fn save_png(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        let rgb: Vec<u8> =
            self.rgba.chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        writer.finish()?;
        let path = path.as_ref();
        std::fs::write(path, bytes)
            .map_err(|cause| io::Error::new(cause.kind(), format!("{}: {cause}", path.display())))
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image")
            .field("width", &self.width)
            .field("height", &self.height)
            .finish_non_exhaustive()
    }
}
