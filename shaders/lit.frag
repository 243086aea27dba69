// The scene's surfaces, lit; its lines and points, plain; its billboards, as icons. A VOLUME is drawn as glass,
// and an OVERLAY before all else.

out vec4 result;

#ifdef UNINDEXED
// How much of the pixel its triangle's edges cover (Baerentzen and others, 2006). Edges that crowd closer than a
// few pixels fade into an even tint, so that a dense mesh keeps its shading and shows no moire.
float wireframe() {
    vec3 across = dFdx(v_barycentric);
    vec3 up = dFdy(v_barycentric);
    vec3 heights = inversesqrt(across * across + up * up + 1e-12); // of the triangle over each edge, in pixels
    vec3 covered = clamp(0.5 * frame.screen_unit + 0.5 - abs(v_barycentric) * heights, 0.0, 1.0);
    vec3 edges = mix(vec3(0.2), covered, smoothstep(1.0, 7.0, heights / frame.screen_unit));
    return max(edges.x, max(edges.y, edges.z));
}

// A texture is judged blurred, or an edge would turn light and dark along its grain.
bool is_dark(vec3 color) {
#ifdef MATERIAL
    if (textured && !has(own_color))
        color = base_color.rgb * v_vertex_color.rgb * textureLod(base_image, v_uv, 5.0).rgb;
#endif
    return dot(color, vec3(0.3, 0.6, 0.1)) < 0.35;
}
#endif

#ifdef BILLBOARD
// The distance into a map pin that stands from -1 to 1: a disc, its tangents down to the tip, and a hole.
float inside_pin(vec2 at) {
    const float radius = 0.7;
    const float drop = 2.0 - radius; // from the disc's center to the tip
    const vec2 side_normal = vec2(sqrt(drop * drop - radius * radius), -radius) / drop;
    vec2 from_center = vec2(abs(at.x), at.y - 1.0 + radius);
    bool beside_tangent = dot(from_center, vec2(side_normal.y, -side_normal.x)) > 0.0;
    float outside = (beside_tangent ? dot(from_center, side_normal) : length(from_center)) - radius;
    return min(-outside, length(from_center) - 0.29);
}

// The tile fills the rectangle to its corners, since all of that takes a click. A dark edge sets it off from a
// pale surface.
vec3 icon(vec3 color) {
    vec2 from_sides = v_half_size - abs(v_from_middle);
    float shorter = min(v_half_size.x, v_half_size.y);
    float edge = min(frame.screen_unit, 0.15 * shorter);
    float inside = min(from_sides.x, from_sides.y) - edge;
    float height = v_from_middle.y / v_half_size.y;
    vec3 tile = color * (0.9 + 0.12 * height);
    tile = mix(tile, vec3(1.0), (0.3 + 0.15 * height) * coverage(edge - inside));

    float pin = 0.62 * shorter;
    vec2 at = v_from_middle / pin;
    bool pale = dot(color, vec3(0.3, 0.6, 0.1)) > 0.7;
    tile *= 1.0 - (pale ? 0.0 : 0.25) * smoothstep(-0.2, 0.1, inside_pin(at + vec2(0.0, 0.1)));
    tile = mix(tile, pale ? 0.2 * color : vec3(1.0), coverage(inside_pin(at) * pin));
    return mix(0.2 * color, tile, coverage(inside));
}
#endif

void main() {
    vec4 surface = surface_color();
    vec3 color = surface.rgb;
    vec3 to_eye = toward_eye(v_offset);

#if defined(TRIANGLES)
    float pixel = pixel_length_at(depth_of(v_offset));
    vec3 flat_normal = cross(dFdx(v_offset) / pixel, dFdy(v_offset) / pixel);
    flat_normal *= frame.handedness / max(length(flat_normal), 1e-18);
    // The smooth normal shrinks toward a crease, and the triangle's own makes up for it.
    vec3 smooth_normal = dot(v_normal, flat_normal) < 0.0 ? -v_normal : v_normal;
    float creased = 1.0 - smoothstep(0.0, 0.9, length(smooth_normal));
    vec3 normal = normalize(smooth_normal + creased * flat_normal + 1e-4 * to_eye);
    // The back of a surface, as seen through a section, is darker. A coarse copy has the odd triangle turned
    // over, so a smooth normal is trusted first.
    bool counter_clockwise = creased < 0.5 ? dot(v_normal, flat_normal) * frame.handedness > 0.0
                                           : gl_FrontFacing;
    bool front = is_front(counter_clockwise) || has(double_sided);
    color = shade(front ? color : color * vec3(0.74, 0.70, 0.68), normal, to_eye);
#ifdef VOLUME
    // A curved surface has no edges to draw, so it thickens toward its silhouette.
    float rim = smoothstep(0.5, 0.95, 1.0 - abs(dot(normal, to_eye))) * (1.0 - creased);
    color = mix(color, surface.rgb, 0.5 + 0.5 * rim);
    surface.a *= mix(0.07, 0.5, rim * rim);
#endif
#ifdef UNINDEXED
    float wire = wireframe();
    color = mix(color, is_dark(surface.rgb) ? color + 0.35 : 0.3 * color, wire);
    surface.a = max(surface.a, 0.6 * wire);
#endif
#elif defined(BILLBOARD)
    color = icon(color);
#elif defined(DOTS) || defined(POINTS)
    vec2 at = 2.0 * gl_PointCoord - 1.0;
    float rest = 1.0 - dot(at, at);
    if (rest < -0.05)
        discard;
#ifdef DOTS
    vec3 normal = at.x * frame.right - at.y * frame.up + sqrt(max(rest, 0.1)) * to_eye;
    // A little darker, as the shapes that dots stand for shade each other.
    color = 0.88 * shade(color, normalize(normal), to_eye);
#else
    color *= 0.7 + 0.3 * rest;
#endif
#endif

#if defined(VOLUME) && !defined(TRIANGLES)
    surface.a *= 0.6;
#endif
    if (is_discarded())
        discard;
    result = premultiplied(color, surface.a);
#if defined(OVERLAY)
    gl_FragDepth = proportional_depth(surface_depth());
#elif defined(LINEAR_DEPTH)
    gl_FragDepth = surface_depth() * frame.linear_depth;
#endif
}
