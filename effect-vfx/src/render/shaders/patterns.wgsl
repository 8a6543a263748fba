// Each pattern gives a brightness from 0 to 1 at `p`, at time `t`, for pixels that are `px` wide.

// Roughly the distance to the nearest border between scattered cells, the cell's random number, and the way to its centre.
fn cells(p: vec2f) -> vec4f {
    let home = floor(p);
    var nearest = vec2f(9.0);
    var second = vec2f(9.0);
    var id = 0.0;
    for (var i = 0; i < 9; i++) {
        let cell = home + vec2f(f32(i % 3 - 1), f32(i / 3 - 1));
        let random = hash(cell);
        let to = cell + 0.15 + 0.7 * random - p;
        if dot(to, to) < dot(nearest, nearest) {
            second = nearest;
            nearest = to;
            id = fract(random.x * 17.0);
        } else if dot(to, to) < dot(second, second) {
            second = to;
        }
    }
    return vec4f((length(second) - length(nearest)) * 0.55, id, nearest);
}

// The signed distance to the nearest multiple of `period`.
fn repeated(x: f32, period: f32) -> f32 {
    return (fract(x / period + 0.5) - 0.5) * period;
}

fn stripes(p: vec2f, t: f32, px: f32) -> f32 {
    return 0.5 * stroke(repeated((p.x + p.y) * 0.7071 - t * 0.4, 1.1), 0.17, px);
}

fn flames(p: vec2f, t: f32, px: f32) -> f32 {
    // Rows of tongues, each drawn over the row to its north.
    var light = 0.0;
    let home = floor(p.y / 1.1);
    for (var i = 0; i < 3; i++) {
        let row = home + f32(i);
        let rise = (row + 1.0) * 1.1 - p.y;
        let x = p.x / 1.35 + row * 0.5 + 0.1 * rise * sin(rise * 3.2 - t * 5.0 + row * 2.1 + p.x * 0.9) / 1.5;
        let random = hash(vec2f(floor(x), row));
        let tall = 1.7 + 0.4 * random.x + 0.18 * sin(t * 4.0 + random.y * TAU);
        let h = rise / tall;
        let side = abs(fract(x) - 0.5) * 1.35;
        let edge = side - 0.62 * (1.0 - smoothstep(0.15, 1.15, h)) + 0.04;
        let core = inside(edge + 0.3, px * 1.5 + 0.03);
        let body = (0.3 + 0.45 * h * h + 0.65 * core) * smoothstep(0.05, 0.55, h);
        light = mix(light, body + 0.22 * stroke(edge + 0.03, 0.03, px) * smoothstep(0.3, 0.7, h), inside(edge, px * 1.5));
    }
    return light;
}

fn crystals(p: vec2f, t: f32, px: f32) -> f32 {
    let size = vec2f(2.3, 3.9837);
    let a = (fract(p / size + 0.5) - 0.5) * size;
    let b = (fract(p / size) - 0.5) * size;
    let q = select(b, a, dot(a, a) < dot(b, b));
    let random = hash(round((p - q) / size * 2.0));
    let edge = 1.15 - max(abs(q.x), dot(abs(q), vec2f(0.5, 0.866)));
    let glint = 0.5 + 0.5 * sin(t * 1.5 + random.x * TAU);
    let frost = 0.06 + 0.1 * glint + 0.25 * exp(-edge * 5.0) - 0.06 * q.y;
    let flake = symbol(2u, q / 0.95, px / 0.95).x * (0.45 + 0.35 * glint);
    return max(frost + flake, 0.75 * stroke(edge, 0.025, px));
}

fn arcs(p: vec2f, t: f32, px: f32) -> f32 {
    var light = 0.0;
    let q = turned(p, vec2f(-0.34, 0.94));
    for (var i = 0; i < 2; i++) {
        let lane = floor(q.x / 1.5) + f32(i);
        let beat = t * 5.0 + hash(vec2f(lane, 3.0)).x;
        let seed = lane * 131.0 + floor(beat);
        let main = q.x - lane * 1.5 + 0.5 * jagged(q.y * 1.2 + lane * 0.37, seed) + 0.13 * jagged(q.y * 4.3, seed + 7.0);
        let fork = main + 0.45 * jagged(q.y * 2.1, seed + 19.0);
        let halo = 0.4 * exp(-abs(main) * 5.0) * saturate(1.0 - abs(q.x - lane * 1.5) / 1.5);
        light += (0.85 * stroke(main, 0.04, px * 1.3) + 0.35 * stroke(fork, 0.018, px * 1.3) + halo) * (1.0 - 0.4 * fract(beat));
    }
    return light;
}

fn waves(p: vec2f, t: f32, px: f32) -> f32 {
    let y = p.y + 0.26 * sin(p.x * 2.3 + t * 1.8) + 0.1 * sin(p.x * 0.9 + p.y * 0.8 - t) - t * 0.3;
    let depth = fract(y / 1.15);
    let crest = repeated(y, 1.15);
    let swell = 0.45 * (1.0 - depth) * (1.0 - depth) * saturate(depth * 1.15 / (px * 1.5));
    return max(swell + 0.22 * stroke(crest - 0.3, 0.02, px), 0.85 * stroke(crest, 0.045, px * 1.2));
}

fn cracks(p: vec2f, t: f32, px: f32) -> f32 {
    let slab = cells(p / 1.45 + 0.07 * vec2f(noise(p * 3.0), noise(p * 3.0 + 9.0)));
    let gap = slab.x * 1.45;
    let face = 0.24 + 0.26 * slab.y + 0.2 * dot(slab.zw, vec2f(0.6, 0.8)) + 0.09 * noise(p * 5.0) + 0.04 * sin(t * 2.0 + slab.y * TAU);
    return (face + 0.22 * exp(-gap * 9.0)) * inside(0.07 - gap, px * 1.3);
}

fn streaks(p: vec2f, t: f32, px: f32) -> f32 {
    let r = length(p);
    let lane = round(r / 0.5);
    let random = hash(vec2f(lane, 1.0));
    let count = max(round(lane * 0.45), 2.0);
    let along = fract((atan2(p.y, p.x + 1e-6) / TAU - t * (0.4 + 0.4 * random.y) / max(lane * 0.5, 1.0)) * count + random.x);
    let body = smoothstep(0.15, 0.85, along) * (1.0 - smoothstep(0.85, 1.0, along));
    return stroke(r - lane * 0.5, 0.1 * body, px) * (0.25 + 0.6 * along) * min(lane, 1.0);
}

fn bubbles(p: vec2f, t: f32, px: f32) -> f32 {
    var light = 0.2 * noise(p * 0.9 + t * 0.2);
    for (var i = 0; i < 2; i++) {
        let size = select(1.75, 0.95, i == 0);
        let q = turned(p, vec2f(0.5, 0.866)) / size + f32(i) * 7.3;
        let random = hash(floor(q));
        let life = fract(t * 0.3 + random.x * 5.0);
        let radius = (0.14 + 0.24 * life) * size * select(1.0, 0.6, i == 0);
        let to = turned((fract(q) - 0.5 - (random - 0.5) * 0.22) * size, vec2f(-0.5, 0.866));
        let edge = length(to) - radius;
        let shine = inside(length(to + radius * 0.38) - radius * 0.17, px);
        let bubble = 0.1 + 0.4 * exp(min(edge, 0.0) / radius * 4.0) + 0.4 * inside(-edge - 0.05, px) + 0.8 * shine;
        light = mix(light, bubble, inside(edge, px) * saturate(min(life, 1.0 - life) * 12.0));
    }
    return light;
}

fn rays(p: vec2f, t: f32, px: f32) -> f32 {
    let r = length(p);
    let across = repeated(atan2(p.y, p.x + 1e-6) + t * 0.15, TAU / 16.0) * r;
    let beam = stroke(across, r * 0.075, px) * (0.1 + 0.85 * exp(-r * 0.35)) + 0.8 * bell(r * 1.1);
    let random = hash(floor(p / 1.6));
    let q = abs((fract(p / 1.6) - 0.5 - (random - 0.5) * 0.45) * 1.6);
    let size = 0.42 * saturate(sin(t * 2.2 + random.x * 40.0)) + 1e-3;
    let hollow = length(max(size * 1.3 - q, vec2f(0.0))) - size * 1.45;
    return max(beam, inside(-hollow, px) * saturate((size - length(q)) / px));
}

fn spiral(p: vec2f, t: f32, px: f32) -> f32 {
    let r = length(p) + 1e-4;
    let turn = atan2(p.y, p.x + 1e-6) / TAU * 5.0 + sqrt(r) * 2.6 + t * 0.5 + 0.16 * noise(p * 1.3 + t * 0.4);
    let blur = px * length(vec2f(0.8 / r, 1.3 / sqrt(r))) * 1.5;
    let arm = fract(turn);
    return (0.85 * arm * arm * arm * saturate((1.0 - arm) / blur)) * smoothstep(0.3, 1.3, r);
}

// In the order of `Element`.
fn element_pattern(element: u32, p: vec2f, t: f32, px: f32) -> f32 {
    switch element {
        case 1u: { return flames(p, t, px); }
        case 2u: { return crystals(p, t, px); }
        case 3u: { return arcs(p, t, px); }
        case 4u: { return waves(p, t, px); }
        case 5u: { return cracks(p, t, px); }
        case 6u: { return streaks(p, t, px); }
        case 7u: { return bubbles(p, t, px); }
        case 8u: { return rays(p, t, px); }
        case 9u: { return spiral(p, t, px); }
        default: { return stripes(p, t, px); }
    }
}

fn ripples(p: vec2f, t: f32, px: f32) -> f32 {
    let ring = repeated(length(p) - t * 0.9, 1.2);
    return 0.55 * stroke(ring, 0.04, px) + 0.25 * bell(ring * 5.0);
}

fn chevrons(p: vec2f, t: f32, px: f32) -> f32 {
    let across = abs(repeated(p.x, 2.4));
    return 0.6 * stroke(repeated(p.y - across * 0.8 + t * 1.5, 1.4), 0.2, px * 1.3) * inside(across - 0.85, px);
}

// A factor on the colour, around 1.
fn flagstones(p: vec2f, px: f32) -> f32 {
    let joint = min(abs(repeated(p.x, 2.5)), abs(repeated(p.y, 2.5)));
    let stone = 0.9 + 0.14 * hash(floor(p / 2.5)).x + 0.08 * noise(p * 0.9) + 0.04 * noise(p * 4.0);
    return stone * (1.0 - 0.35 * stroke(joint, 0.035, px) - 0.08 * exp(-joint * 5.0));
}
