// Quads that lie on the ground. The instance holds
//   a: the anchor, and the sine and cosine of the facing
//   b: the least and greatest corner of the shape, facing north
//   c: a sector's radii and the sine and cosine of half its angle; a cross's half width and half length;
//      a polygon's first corner, number of corners and reach; a ring's or waymark's radius
//   d: the pattern's scale and time, the progress and the flash
//   tags: the kind, then an area's pattern and element, or a waymark's symbol and whether it is square

// `Pattern` in vocabulary.rs.
const ELEMENT = 0u;
const OUTLINE = 2u;
const SOLID = 3u;
const RIPPLES = 4u;
const CHEVRONS = 5u;
const TILES = 6u;

// Keeps the quad from fighting with a game's own ground at y = 0.
const LIFT = 0.01;

struct Decal {
    @builtin(position) position: vec4f,
    // The offset from the anchor: in the shape's own frame, then in the world's.
    @location(0) offset: vec4f,
    @location(1) @interpolate(flat) bounds: vec4f,
    @location(2) @interpolate(flat) form: vec4f,
    @location(3) @interpolate(flat) look: vec4f,
    @location(4) @interpolate(flat) color: vec4f,
    @location(5) @interpolate(flat) tags: vec4u,
}

@vertex
fn floor_vertex(@builtin(vertex_index) vertex: u32, in: Instance) -> Decal {
    // Room for the outer half of the smoothed edge, which widens with the view.
    let center = globals.projection * globals.view * vec4f(in.a.x, 0.0, in.a.y, 1.0);
    let margin = 0.05 + 0.02 * abs(center.w / globals.projection[1][1]);
    let local = mix(in.b.xy - margin, in.b.zw + margin, quad_corner(vertex));
    let offset = turned(local, in.a.zw);
    let world = vec4f(in.a.x + offset.x, LIFT, in.a.y + offset.y, 1.0);
    return Decal(globals.projection * globals.view * world, vec4f(local, offset), in.b, in.c, in.d, in.color, in.tags);
}

fn sector_distance(p: vec2f, form: vec4f) -> f32 {
    let r = length(p);
    let ring = select(r - form.y, max(r - form.y, form.x - r), form.x > 0.0);
    if form.w <= -1.0 {
        return ring;
    }
    let q = vec2f(abs(p.x), -p.y);
    let side = segment_distance(q, vec2f(0.0), form.zw * form.y);
    return max(ring, select(-side, side, cross2(q, form.zw) > 0.0));
}

fn cross_distance(p: vec2f, form: vec4f) -> f32 {
    // Folded onto one arm, whose side ends at the inner corner.
    let q = vec2f(max(abs(p.x), abs(p.y)), min(abs(p.x), abs(p.y)));
    return select(box_distance(q, form.yx), -length(q - form.x), q.x < form.x);
}

// The signed distance, then the direction in which it changes.
fn polygon_distance(p: vec2f, form: vec4f) -> vec3f {
    let first = u32(form.x);
    let end = first + u32(form.y);
    var nearest = vec2f(1e15);
    var within = false;
    var a = corners[end - 1u];
    for (var i = first; i < end; i++) {
        let b = corners[i];
        let away = from_segment(p, a, b);
        nearest = select(nearest, away, dot(away, away) < dot(nearest, nearest));
        if (a.y > p.y) != (b.y > p.y) && (cross2(b - a, p - a) > 0.0) == (b.y > a.y) {
            within = !within;
        }
        a = b;
    }
    return vec3f(length(nearest) * select(1.0, -1.0, within), nearest / max(length(nearest), 1e-12));
}

// The signed distance to the edge, then how far along the fill's way the point is, and that way's length.
fn measure(in: Decal) -> vec3f {
    let p = in.offset.xy;
    switch in.tags.x {
        case SECTOR: { return vec3f(sector_distance(p, in.form), length(p) - in.form.x, in.form.y - in.form.x); }
        case BAR: {
            let half_size = (in.bounds.zw - in.bounds.xy) * 0.5;
            return vec3f(box_distance(p - in.bounds.xy - half_size, half_size), in.bounds.w - p.y, half_size.y * 2.0);
        }
        case CROSS: { return vec3f(cross_distance(p, in.form), max(abs(p.x), abs(p.y)), in.form.y); }
        default: {
            let rounded = box_distance(p, vec2f(in.form.x * 0.76)) - in.form.x * 0.16;
            return vec3f(select(length(p) - in.form.x, rounded, in.tags.z == 1u), 0.0, 0.0);
        }
    }
}

fn pattern_light(in: Decal, pixel: f32) -> f32 {
    let p = in.offset / in.look.x;
    let px = pixel / in.look.x;
    var light = 0.1;
    switch in.tags.y {
        // Elements keep to the world's axes, so that flames rise up the screen however the area faces.
        case ELEMENT: { light = element_pattern(in.tags.z, p.zw, in.look.y, px); }
        case RIPPLES: { light = ripples(p.xy, in.look.y, px); }
        case CHEVRONS: { light = chevrons(p.xy, in.look.y, px); }
        default: {}
    }
    // Detail that is finer than the pixels would shimmer.
    return mix(saturate(light), 0.2, smoothstep(0.2, 0.6, px));
}

fn area(in: Decal, measured: vec3f, edge_pixel: f32, pixel: f32) -> vec4f {
    let color = in.color.rgb;
    let depth = max(-measured.x, 0.0);
    let rim = inside(depth - max(0.075, 1.4 * edge_pixel), edge_pixel);
    var fill = vec4f(0.0);
    if in.tags.y == SOLID {
        fill = paint(color, 1.0);
    } else if in.tags.y == TILES {
        let stone = color * flagstones(in.offset.xy / in.look.x, pixel / in.look.x) * (1.0 - 0.35 * exp(-depth * 0.7));
        fill = paint(mix(stone, color * 1.9, rim), 1.0);
    } else {
        if in.tags.y != OUTLINE {
            let light = pattern_light(in, pixel);
            fill = over(paint(hot(color, light * 0.8), light * 1.2), paint(color * 0.36, 0.55));
        }
        fill = over(paint(color, 0.6 * exp(-depth * select(3.2, 7.0, in.tags.y == OUTLINE))), fill);
        fill = over(paint(hot(color, 0.62), rim), fill);
    }
    let behind = in.look.z * measured.z - measured.y;
    let filled = inside(-behind, pixel) * (0.22 + 0.3 * exp(-max(behind, 0.0) * 2.5));
    let front = paint(hot(color, 0.62), 0.8 * stroke(behind, max(0.03, 0.5 * pixel), pixel));
    fill = over(over(front, vec4f(color, 0.55) * filled) * saturate(in.look.z * 20.0), fill);
    fill = over(paint(hot(color, 0.7), 0.75 * in.look.w * in.look.w), fill);
    return fill * inside(measured.x, edge_pixel);
}

fn glowing_edge(distance: f32, pixel: f32, color: vec3f) -> vec4f {
    let halo = 0.5 * bell(distance * 4.2) + 0.3 * bell(distance * 11.0);
    return over(paint(hot(color, 0.7), stroke(distance, max(0.035, 0.6 * pixel), pixel)), vec4f(color, 0.6) * halo);
}

@fragment
fn floor_fragment(in: Decal) -> @location(0) vec4f {
    var measured = measure(in);
    var slope = vec2f(dpdx(measured.x), dpdy(measured.x));
    let footprint = mat2x2f(dpdx(in.offset.xy), dpdy(in.offset.xy));
    if in.tags.x == POLYGON {
        // Some drivers read no storage for the pixels beside a triangle, which would spoil `dpdx` here.
        let polygon = polygon_distance(in.offset.xy, in.form);
        measured = vec3f(polygon.x, length(in.offset.xy), in.form.z);
        slope = polygon.yz * footprint;
    }
    let steps = vec2f(length(footprint[0]), length(footprint[1]));
    let pixel = (steps.x + steps.y) * 0.5;
    // Ridges in the distance, as down the middle of a thin line, flatten its slope.
    let edge_pixel = max(length(slope), min(steps.x, steps.y));

    var color: vec4f;
    if in.tags.x == RING {
        color = glowing_edge(measured.x, edge_pixel, in.color.rgb) * (0.92 + 0.08 * sin(in.look.y * 3.0));
    } else if in.tags.x == WAYMARK {
        let size = max(in.form.x * 0.85, 1e-6);
        let plate = paint(in.color.rgb * 0.3, 0.6 * inside(measured.x, edge_pixel));
        let frame = over(glowing_edge(measured.x, edge_pixel, in.color.rgb), plate);
        color = over(badge(in.tags.y, in.offset.xy / size, pixel / size, in.color.rgb), frame);
    } else {
        color = area(in, measured, edge_pixel, pixel);
    }
    return output(color * in.color.a);
}
