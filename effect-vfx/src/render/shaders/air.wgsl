// Quads that face the camera. A line's instance holds
//   a: its start and width    b: its end and the time    tags: the kind and the style
// and a marker's or particle's
//   a: its centre and half size    b: its direction of travel and how long it streaks
//   c: its place in a row of digits, and its turn    tags: the kind and the symbol

// `LineStyle` in vocabulary.rs.
const ARROWS = 1u;
const CHAIN = 2u;
const ARC = 3u;

struct Sprite {
    @builtin(position) position: vec4f,
    // From -1 to 1, y down. Along a line, x counts half widths from its start.
    @location(0) point: vec2f,
    // A line's length in half widths, and the time.
    @location(1) @interpolate(flat) run: vec2f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) tags: vec4u,
}

fn unit_or(v: vec3f, fallback: vec3f) -> vec3f {
    return select(fallback, v / max(length(v), 1e-12), length(v) > 1e-7);
}

@vertex
fn air_vertex(@builtin(vertex_index) vertex: u32, in: Instance) -> Sprite {
    let corner = quad_corner(vertex) * 2.0 - 1.0;
    var view = (globals.view * vec4f(in.a.xyz, 1.0)).xyz;
    var point = corner;
    var run = vec2f(0.0);
    if in.tags.x == LINE {
        let end = (globals.view * vec4f(in.b.xyz, 1.0)).xyz;
        let half_width = max(in.a.w * 0.5, 1e-6);
        let along = unit_or(end - view, vec3f(1.0, 0.0, 0.0));
        let sight = select(view, vec3f(0.0, 0.0, -1.0), globals.projection[2][3] == 0.0);
        let across = unit_or(cross(along, sight), vec3f(0.0, 1.0, 0.0));
        run = vec2f(distance(view, end) / half_width, in.b.w);
        point.x = select(-1.0, run.x + 1.0, corner.x > 0.0);
        view += (along * point.x + across * point.y) * half_width;
    } else {
        var offset = turned(vec2f(corner.x + in.c.x * 0.98, -corner.y), vec2f(sin(in.c.y), cos(in.c.y)));
        if in.tags.x == SPARK {
            // A spark that flies at the camera is seen end on, and stays round.
            let travel = unit_or((globals.view * vec4f(in.b.xyz, 0.0)).xyz, vec3f(0.0)).xy;
            let heading = unit_or(vec3f(travel, 0.0), vec3f(1.0, 0.0, 0.0)).yx;
            let stretch = mix(1.0, in.b.w, length(travel));
            offset = turned(corner * vec2f(stretch, 1.0) * inverseSqrt(sqrt(stretch)), heading);
        }
        view += vec3f(offset * in.a.w, 0.0);
    }
    return Sprite(globals.projection * vec4f(view, 1.0), point, run, in.color, in.tags);
}

fn connecting_line(in: Sprite, pixel: f32) -> vec4f {
    let p = in.point;
    let t = in.run.y;
    let color = in.color.rgb;
    let beyond = max(max(-p.x, p.x - in.run.x), 0.0);
    var away = length(vec2f(beyond, p.y));
    var core = 0.0;
    var halo = 0.3;
    switch in.tags.y {
        case ARROWS: {
            let arrow = repeated(p.x + abs(p.y) - t * 5.0, 2.0);
            core = stroke(arrow, 0.26, pixel * 1.4) * inside(abs(p.y) - 0.62, pixel) * saturate(1.0 - beyond * 3.0);
        }
        case CHAIN: {
            let open = segment_distance(vec2f(repeated(p.x, 2.6), p.y), vec2f(-0.5, 0.0), vec2f(0.5, 0.0)) - 0.42;
            let edge_on = segment_distance(vec2f(repeated(p.x + 1.3, 2.6), p.y), vec2f(-0.7, 0.0), vec2f(0.7, 0.0));
            let link = 0.8 * stroke(open, 0.11, pixel) * inside(0.22 - edge_on, pixel);
            core = max(link, stroke(edge_on, 0.13, pixel)) * saturate(1.0 - beyond * 3.0);
        }
        case ARC: {
            let seed = floor(t * 14.0);
            let slack = saturate(min(p.x, in.run.x - p.x));
            let bend = (0.5 * jagged(p.x * 0.7, seed) + 0.16 * jagged(p.x * 2.3, seed + 5.0)) * slack;
            let fork = length(vec2f(beyond, p.y - 0.6 * slack * jagged(p.x * 0.9, seed + 11.0)));
            away = length(vec2f(beyond, p.y - bend));
            core = max(stroke(away, 0.09, pixel), 0.5 * stroke(fork, 0.04, pixel));
            halo = 0.7 * saturate((1.0 - abs(p.y)) * 4.0);
        }
        default: {
            core = stroke(away, 0.12, pixel);
            halo = 0.85 + 0.15 * sin(p.x * 0.9 - t * 8.0);
        }
    }
    return over(paint(hot(color, 0.65), core), vec4f(color, 0.6) * halo * falloff(away));
}

// From 1 at the centre smoothly down to nothing at the quad's edge.
fn falloff(distance: f32) -> f32 {
    let rest = saturate(1.0 - distance * distance);
    return rest * rest * rest;
}

@fragment
fn air_fragment(in: Sprite) -> @location(0) vec4f {
    let pixel = length(vec2f(dpdx(in.point.y), dpdy(in.point.y)));
    let tint = in.color.rgb;
    let soft = falloff(length(in.point));
    var color: vec4f;
    switch in.tags.x {
        case LINE: { color = connecting_line(in, pixel); }
        case MARKER: { color = badge(in.tags.y, in.point, pixel, tint); }
        case EMBLEM: {
            let ink = symbol(in.tags.y, in.point, pixel);
            let edged = over(paint(hot(tint, 0.6 - 0.2 * in.point.y), ink.x), paint(tint * 0.6, ink.y * 0.6));
            color = over(edged, vec4f(tint, 0.2) * soft * 0.6);
        }
        case SPARK: { color = over(paint(hot(tint, 0.85), falloff(length(in.point) * 2.0) * 1.6), vec4f(tint, 0.3) * soft * 0.7); }
        default: { color = vec4f(tint, 0.45) * soft * 0.22; }
    }
    return output(color * in.color.a);
}
