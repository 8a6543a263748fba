//! The renderer, on whatever driver is installed.

#[path = "../common/mod.rs"]
mod common;
mod host;
mod pixels;
mod resources;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use effect_vfx::{Camera, Color, DrawList, Image, Offscreen, Point};

const SIDE: u32 = 192;

fn camera() -> Camera {
    Camera::top_down(Point::ORIGIN, 24.0, 1.0)
}

/// One device for all tests that need none of their own, since software drivers compile slowly.
fn offscreen() -> MutexGuard<'static, Offscreen> {
    static SHARED: LazyLock<Mutex<Offscreen>> =
        LazyLock::new(|| Mutex::new(Offscreen::new().unwrap_or_else(|error| panic!("{error}"))));
    SHARED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn list(fill: impl FnOnce(&mut DrawList)) -> DrawList {
    let mut list = DrawList::new(32);
    fill(&mut list);
    list
}

fn picture(camera: &Camera, fill: impl FnOnce(&mut DrawList)) -> Image {
    offscreen().render(&list(fill), camera, [SIDE; 2], Color::BLACK).unwrap()
}

fn luma(pixel: &[u8]) -> f32 {
    0.2126 * f32::from(pixel[0]) + 0.7152 * f32::from(pixel[1]) + 0.0722 * f32::from(pixel[2])
}

/// How many pixels differ plainly in greyscale.
fn differing(a: &[u8], b: &[u8]) -> usize {
    a.chunks(4).zip(b.chunks(4)).filter(|(a, b)| (luma(a) - luma(b)).abs() > 12.0).count()
}
