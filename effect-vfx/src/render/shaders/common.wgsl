// Colours are premultiplied sRGB throughout. One with no alpha adds light.

struct Globals {
    view: mat4x4f,
    projection: mat4x4f,
    linear_target: f32,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var atlas_sampler: sampler;
@group(0) @binding(3) var<storage, read> corners: array<vec2f>;
@group(0) @binding(4) var<storage, read> triangles: array<mat3x4f>;

struct Instance {
    @location(0) a: vec4f,
    @location(1) b: vec4f,
    @location(2) c: vec4f,
    @location(3) d: vec4f,
    @location(4) color: vec4f,
    @location(5) tags: vec4u,
}

// `Kind` in frame.rs.
const SECTOR = 0u;
const BAR = 1u;
const CROSS = 2u;
const POLYGON = 3u;
const RING = 4u;
const WAYMARK = 5u;
const LINE = 6u;
const MARKER = 7u;
const EMBLEM = 8u;
const SPARK = 9u;
const PUFF = 10u;

const TAU = 6.2831853;
const ATLAS_GRID = vec2u(8u, 4u);
const ATLAS_CELL = 256.0;

// A corner of the unit square, for each of the six vertices of a quad.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32((0x32u >> vertex) & 1u), f32((0x2cu >> vertex) & 1u));
}

fn over(top: vec4f, bottom: vec4f) -> vec4f {
    return top + bottom * (1.0 - top.a);
}

fn paint(color: vec3f, alpha: f32) -> vec4f {
    return vec4f(color, 1.0) * saturate(alpha);
}

// The colour as it looks when it burns brighter: its strong channels saturate first.
fn hot(color: vec3f, heat: f32) -> vec3f {
    return mix(min(color * (1.0 + heat * heat * 1.3), vec3f(1.0)), vec3f(1.0), heat * heat * 0.8);
}

// How much of a pixel lies where `distance` is negative.
fn inside(distance: f32, pixel: f32) -> f32 {
    return saturate(0.5 - distance / max(pixel, 1e-6));
}

// A line that fades, instead of breaking up, when it gets thinner than a pixel.
fn stroke(distance: f32, half_width: f32, pixel: f32) -> f32 {
    return inside(distance - half_width, pixel * 1.3) - inside(distance + half_width, pixel * 1.3);
}

fn bell(x: f32) -> f32 {
    return exp(-x * x);
}

fn box_distance(p: vec2f, half_size: vec2f) -> f32 {
    let q = abs(p) - half_size;
    return length(max(q, vec2f(0.0))) + min(max(q.x, q.y), 0.0);
}

fn from_segment(p: vec2f, a: vec2f, b: vec2f) -> vec2f {
    let edge = b - a;
    return p - a - edge * saturate(dot(p - a, edge) / max(dot(edge, edge), 1e-20));
}

fn segment_distance(p: vec2f, a: vec2f, b: vec2f) -> f32 {
    return length(from_segment(p, a, b));
}

fn cross2(a: vec2f, b: vec2f) -> f32 {
    return a.x * b.y - a.y * b.x;
}

fn turned(p: vec2f, sin_cos: vec2f) -> vec2f {
    return vec2f(p.x * sin_cos.y - p.y * sin_cos.x, p.x * sin_cos.x + p.y * sin_cos.y);
}

// Two random numbers from 0 to 1 for a cell of the integer grid.
fn hash(cell: vec2f) -> vec2f {
    let c = bitcast<vec2u>(vec2i(cell));
    var h = (c.x * 0x9e3779b1u) ^ (c.y * 0x85ebca77u + 0x27d4eb2fu);
    h = (h ^ (h >> 15u)) * 0x2c1b3c6du;
    h = (h ^ (h >> 13u)) * 0x297a2d39u;
    h ^= h >> 16u;
    return vec2f(f32(h & 0xffffu), f32(h >> 16u)) / 65536.0;
}

fn noise(p: vec2f) -> f32 {
    let cell = floor(p);
    let f = smoothstep(vec2f(0.0), vec2f(1.0), p - cell);
    let north = mix(hash(cell).x, hash(cell + vec2f(1.0, 0.0)).x, f.x);
    let south = mix(hash(cell + vec2f(0.0, 1.0)).x, hash(cell + 1.0).x, f.x);
    return mix(north, south, f.y);
}

// A random broken line from -1 to 1.
fn jagged(x: f32, seed: f32) -> f32 {
    let cell = floor(x);
    return 2.0 * mix(hash(vec2f(cell, seed)).x, hash(vec2f(cell + 1.0, seed)).x, x - cell) - 1.0;
}

// The coverage of a symbol, and of the symbol with its border. `p` runs from -1 to 1, y down.
fn symbol(index: u32, p: vec2f, pixel: f32) -> vec2f {
    let cell = vec2f(vec2u(index % ATLAS_GRID.x, index / ATLAS_GRID.x));
    let uv = (cell + saturate(p * 0.5 + 0.5)) / vec2f(ATLAS_GRID);
    let level = log2(max(pixel * ATLAS_CELL * 0.4, 1.0));
    // The coarsest levels bleed in from the neighbouring cells.
    let margin = saturate((1.0 - max(abs(p.x), abs(p.y))) * 8.0);
    return textureSampleLevel(atlas, atlas_sampler, uv, level).rg * margin;
}

// A symbol, lit from above, in its dark border.
fn badge(index: u32, p: vec2f, pixel: f32, color: vec3f) -> vec4f {
    let ink = symbol(index, p, pixel);
    return over(paint(hot(color, saturate(0.35 - 0.5 * p.y)), ink.x), paint(color * 0.1, ink.y * 0.9));
}

fn to_linear(c: vec4f) -> vec4f {
    return select(pow((c + 0.055) / 1.055, vec4f(2.4)), c / 12.92, c <= vec4f(0.04045));
}

// On a linear target, what shows through is converted too, so that a tint darkens the ground as much.
fn output(color: vec4f) -> vec4f {
    let c = saturate(color);
    let converted = to_linear(vec4f(c.rgb, 1.0 - c.a));
    return select(c, vec4f(converted.rgb, 1.0 - converted.a), globals.linear_target > 0.5);
}
