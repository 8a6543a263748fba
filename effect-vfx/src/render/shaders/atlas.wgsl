struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) ink: f32,
}

@vertex
fn symbol_vertex(@location(0) corner: vec3f) -> Corner {
    return Corner(vec4f(corner.xy, 0.0, 1.0), corner.z);
}

@fragment
fn symbol_fragment(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.ink, 1.0, 0.0, 1.0);
}
