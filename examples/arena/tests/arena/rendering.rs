//! What reaches the graphics device. Mesa's software Vulkan driver will do for one.

use crate::Window;
use eframe::egui_wgpu::RendererOptions;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use egui_kittest::wgpu::{WgpuTestRenderer, create_render_state, default_wgpu_setup};

#[test]
fn after_prewarming_a_whole_raid_and_the_other_pages_create_no_pipeline() {
    let state = create_render_state(default_wgpu_setup(), RendererOptions::PREDICTABLE);
    let instance = state.instance.clone();
    let made = || {
        let hub = instance.generate_report().unwrap().hub;
        [hub.render_pipelines, hub.shader_modules]
            .map(|kind| (kind.num_kept_from_user, kind.num_released_from_user))
    };
    let eguis_own = made()[0].0;
    let harness = Harness::builder().with_size([900.0, 600.0]).with_pixels_per_point(0.5);
    let mut window =
        Window::open(harness.renderer(WgpuTestRenderer::from_render_state(state)), &[]);
    let warmed = made();
    assert_eq!(warmed[0].0, eguis_own + 3);

    window.press("4×");
    window.press("Play");
    while window.labels("Victory").is_empty() {
        assert!(window.ticks().0 < 32 * 150, "the bots did not win");
        window.0.step();
        window.0.render().unwrap();
        assert_eq!(made(), warmed, "at tick {}", window.ticks().0);
    }
    for page in ["Game", "Gallery"] {
        window.press(page);
        window.0.render().unwrap();
    }
    assert_eq!(made(), warmed);
}

#[test]
fn a_warning_is_drawn_under_the_figure_that_it_is_aimed_at() {
    let mut window = Window::open(Harness::builder().with_size([1000.0, 700.0]).wgpu(), &[]);
    let fiery_pixels = |window: &mut Window| {
        let around = window.0.get_by_label("Figure of Tank").rect().expand(20.0);
        let image = window.0.render().unwrap();
        let near = image
            .enumerate_pixels()
            .filter(|(x, y, _)| around.contains([*x as f32, *y as f32].into()));
        near.filter(
            |(.., pixel)| matches!(pixel.0, [red @ 90..=255, green, 0..50, _] if green < red),
        )
        .count()
    };
    let calm = fiery_pixels(&mut window);
    // The boss begins to breathe fire at the tank at tick 16.
    window.play_to(24);
    let warned = fiery_pixels(&mut window);
    assert!(warned > calm + 200, "{calm} before, {warned} after");
}
