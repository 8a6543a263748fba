//! What the renderer creates and keeps, as counted by wgpu itself.

use effect_vfx::{
    Burst, Camera, Color, DrawList, Element, LineStyle, Marker, Mesh, Point, Renderer, Shape,
    Target, Visual, Waymark, wgpu,
};

use crate::common::{footprints, gallery};
use crate::host::Host;
use crate::{camera, list, offscreen, picture};

const TARGET: Target = Target::new(wgpu::TextureFormat::Rgba8Unorm);

/// Shader modules, pipelines, buffers, bind groups, texture views and samplers.
fn live(host: &Host) -> [usize; 6] {
    let hub = host.instance.generate_report().unwrap().hub;
    [
        hub.shader_modules,
        hub.render_pipelines,
        hub.buffers,
        hub.bind_groups,
        hub.texture_views,
        hub.samplers,
    ]
    .map(|kind| kind.num_kept_from_user)
}

fn burst(count: u32) -> Visual {
    let footprint = Shape::Circle { radius: 2.0 }.at(Point::ORIGIN);
    Visual::Burst(Burst {
        footprint,
        element: Element::Ice,
        color: Color::WHITE,
        count,
        size: 1.0,
        height: 3.0,
        age: 0.4,
        seed: 1,
    })
}

/// Adds `count` visuals, going through every kind. Each glow has a mesh of its own.
fn crowd(list: &mut DrawList, count: usize) {
    for (i, footprint) in footprints().iter().cycle().take(count).enumerate() {
        let at = Point::polar(i as f32, 9.0);
        match i % 7 {
            0 => list.element_area(footprint.clone(), Element::ALL[i % 10]),
            1 => list.ring(at, 1.0, Color::SAFE),
            2 => list.line([0.0; 3], at.raised(1.0), LineStyle::Arc, Color::SAFE),
            3 => list.marker(Marker::Number(i as u8), at.raised(2.0), Color::WHITE),
            4 => list.waymark(Waymark::ALL[i % 8], at),
            5 => list.push(burst(10)),
            _ => list.glow(&[Mesh::sword().placed(at.raised(1.0), 0.0)], Color::DANGER),
        }
    }
}

#[test]
fn after_prewarming_a_whole_fight_creates_no_pipeline() {
    let (host, gallery, sword) = (Host::new(), gallery(), Mesh::sword());
    let mut renderer = Renderer::new(&host.device, &host.queue, TARGET);
    let warmed = live(&host);
    assert_eq!(warmed[1], 3);
    let mut list = DrawList::new(32);
    for tick in (0..128).step_by(10) {
        list.begin(tick, 0.5);
        gallery.draw(&mut list, &sword);
        crowd(&mut list, 70);
        assert_eq!(
            renderer.prepare(&list, &Camera::top_down(Point::ORIGIN, 240.0, 1.0)).skipped,
            0
        );
        host.pass(TARGET, 1.0, |pass| renderer.draw(pass));
        assert_eq!(live(&host), warmed, "at tick {tick}");
    }
}

#[test]
fn ten_thousand_spawns_and_drops_leave_resource_counts_flat() {
    let host = Host::new();
    let mut renderer = Renderer::new(&host.device, &host.queue, TARGET);
    let mut wave = || {
        // A hundred of each kind, which are dropped with the list.
        let stats = renderer.prepare(&list(|list| crowd(list, 700)), &camera());
        host.queue.submit([]);
        (stats, live(&host))
    };
    let first = wave();
    assert_eq!(first.0.meshes, 100);
    for _ in 1..100 {
        assert_eq!(wave(), first);
    }
    drop(renderer);
    assert_eq!(live(&host), [0; 6]);
}

#[test]
fn dropping_a_mesh_frees_it_alone_and_only_with_its_last_handle() {
    let mut offscreen = offscreen();
    let corners = [[-9.0, 0.0, 0.0], [-5.0, 0.0, 0.0], [-7.0, 0.0, -4.0]];
    let (dropped, kept) = (Mesh::new(&corners, &[0, 1, 2]).unwrap(), Mesh::sword());
    let both = list(|list| {
        list.glow(&[&dropped, &kept].map(|mesh| mesh.placed([0.0; 3], 0.0)), Color::SAFE)
    });
    let only_kept = |list: &mut DrawList| list.glow(&[kept.placed([0.0; 3], 0.0)], Color::SAFE);
    assert_eq!(offscreen.renderer().prepare(&both, &camera()).meshes, 2);
    drop(both);
    let before =
        offscreen.render(&list(only_kept), &camera(), [crate::SIDE; 2], Color::BLACK).unwrap();
    assert_eq!(offscreen.renderer().prepare(&list(only_kept), &camera()).meshes, 2);
    drop(dropped);
    assert_eq!(offscreen.renderer().prepare(&list(only_kept), &camera()).meshes, 1);
    drop(offscreen);
    assert_eq!(picture(&camera(), only_kept), before);
}

#[test]
fn draw_calls_do_not_grow_with_the_number_of_visuals() {
    let stats = [0, 100, 10_000]
        .map(|count| offscreen().renderer().prepare(&list(|list| crowd(list, count)), &camera()));
    assert_eq!(stats.map(|stats| (stats.draw_calls, stats.skipped)), [(0, 0), (3, 0), (3, 0)]);
    assert!(stats[2].instances > 10_000);
}

#[test]
fn a_burst_is_held_to_its_limit_of_particles() {
    assert_eq!(
        offscreen()
            .renderer()
            .prepare(&list(|list| list.push(burst(u32::MAX))), &camera())
            .instances,
        2000
    );
}
