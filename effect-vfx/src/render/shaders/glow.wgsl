// A halo around a mesh. Each triangle is drawn as a quad shaded by the distance to it on screen, and
// blending keeps the brightest, so the halo follows the silhouette with no blur pass. The instance holds
//   a, b, c: the rows of the mesh's transform
//   d: the first triangle of this batch, the end of the mesh's triangles, the intensity and the radius

struct Halo {
    @builtin(position) position: vec4f,
    // This and the corners are on the screen, in units of the halo's radius.
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) first_corners: vec4f,
    // The last corner, how brightly the face is lit, and the intensity.
    @location(2) @interpolate(flat) rest: vec4f,
    @location(3) @interpolate(flat) color: vec4f,
}

@vertex
fn glow_vertex(@builtin(vertex_index) vertex: u32, in: Instance) -> Halo {
    var out: Halo;
    out.position = vec4f(0.0, 0.0, 2.0, 1.0);
    let index = u32(in.d.x) + vertex / 6u;
    if index >= u32(in.d.y) {
        return out;
    }
    let view = globals.view * transpose(mat4x4f(in.a, in.b, in.c, vec4f(0.0, 0.0, 0.0, 1.0))) * triangles[index];
    let clip = globals.projection * view;
    if min(clip[0].w, min(clip[1].w, clip[2].w)) <= 0.0 {
        return out;
    }
    let focal = vec2f(globals.projection[0][0], globals.projection[1][1]);
    let unit = focal * in.d.w * 3.0 / (clip[0].w + clip[1].w + clip[2].w);
    let a = clip[0].xy / clip[0].w / unit;
    let b = clip[1].xy / clip[1].w / unit;
    let c = clip[2].xy / clip[2].w / unit;
    out.point = mix(min(a, min(b, c)) - 1.0, max(a, max(b, c)) + 1.0, quad_corner(vertex % 6u));

    // In front of the triangle by the radius, so that the mesh does not hide its own halo.
    let nearest = min(abs(view[0].z), min(abs(view[1].z), abs(view[2].z)));
    let front = globals.projection * vec4f(0.0, 0.0, sign(view[0].z) * max(nearest - in.d.w, nearest * 0.5), 1.0);
    out.position = vec4f(out.point * unit, saturate(front.z / front.w), 1.0);

    let normal = cross(view[1].xyz - view[0].xyz, view[2].xyz - view[0].xyz);
    let lit = saturate(dot(normal, vec3f(-0.6, 0.6, 0.53)) / max(length(normal), 1e-20));
    out.first_corners = vec4f(a, b);
    out.rest = vec4f(c, select(0.0, 0.45 + 0.6 * lit, cross2(b - a, c - a) > 0.0), in.d.z);
    out.color = in.color;
    return out;
}

@fragment
fn glow_fragment(in: Halo) -> @location(0) vec4f {
    let p = in.point;
    let a = in.first_corners.xy;
    let b = in.first_corners.zw;
    let c = in.rest.xy;
    let sides = vec3f(cross2(b - a, p - a), cross2(c - b, p - b), cross2(a - c, p - c));
    let edge = min(segment_distance(p, a, b), min(segment_distance(p, b, c), segment_distance(p, c, a)));
    let distance = select(edge, 0.0, all(sides > vec3f(0.0)) || all(sides < vec3f(0.0)));

    let intensity = in.rest.w;
    let reach = saturate(1.0 - distance);
    let halo = (0.55 * reach * reach + 0.35 * exp(-distance * 7.0) * reach) * intensity;
    let around = paint(hot(in.color.rgb, saturate(halo - 1.0) * 0.5), halo);
    let covered = saturate(1.0 - distance / length(dpdx(p))) * sign(in.rest.z);
    let face = paint(hot(in.color.rgb, saturate(in.rest.z * sqrt(max(intensity, 0.0)))), covered * saturate(intensity * 1.5));
    return output(over(face, around) * in.color.a);
}
