// A Gaussian splat, where the pixel's ray finds it densest. One of these is defined:
// COLOR   its share of the picture
// CORE    only the depth of its dense middle
// COVER   its alpha in red, and in green if the scene does not hide it
// SHADOW  as shadow_caster.frag
// SEARCH  its alpha, in each channel whose share of the nearest splats includes it
// FOUND   its entry in the ID buffer, if the search ended on it

flat in mat3 to_moment;
flat in mat3 to_facing;
flat in vec3 to_depth;
flat in vec4 splat_color;
flat in float splat_size;
flat in ivec2 splat_id;

uniform vec4 color;
uniform bool overlay;
uniform usampler2D mask; // for each pixel, the rank that the search has reached
uniform int count;
uniform int stride;
uniform int id;

#ifdef FOUND
out uvec4 result;
#else
out vec4 result;
#endif

// What lit.frag leaves in the scene's depth buffer for a surface at this depth.
float stored_depth(float depth) {
    if (overlay)
        return proportional_depth(depth);
    if (frame.linear_depth > 0.0)
        return depth * frame.linear_depth;
    return 0.5 + 0.5 * dot(frame.depth_to_clip, vec2(depth, 1.0)) / (frame.perspective == 1.0 ? depth : 1.0);
}

// How many splats lie between that rank and this one, counted from the front.
int past_search() {
    return count - 1 - splat_id.x - int(texelFetch(mask, ivec2(gl_FragCoord.xy), 0).x);
}

void main() {
    vec3 ndc = vec3(2.0 * gl_FragCoord.xy / frame.screen_size - 1.0, 1.0);
    vec3 moment = to_moment * ndc;
    vec3 facing = to_facing * ndc;
    float squared = dot(moment, moment) / dot(facing, facing);
    if (!(squared <= 9.0))
        discard;
    float depth = dot(to_depth, ndc) / dot(facing, facing);
    PixelRay ray = ray_at(gl_FragCoord.xy);
    if (is_clipped(ray.origin + depth * ray.along))
        discard;
    float alpha = min(splat_color.a * exp(-0.5 * squared), 0.99);

#if defined(FOUND)
    if (past_search() != 0)
        discard;
    result = uvec4(id, splat_id.y, floatBitsToUint(depth), 0);
    gl_FragDepth = proportional_depth(depth);
#elif defined(SEARCH)
    result = alpha * vec4(lessThan(ivec4(past_search()), stride * ivec4(1, 2, 3, 4)));
#elif defined(SHADOW)
    float height = max(depth, 0.0) / frame.depth_unit;
    result = vec4(exp(-40.0 * height), exp(-3.0 * height), 0.0, 0.0) * alpha;
#elif defined(COVER)
    bool hidden = !overlay && is_behind_scene(gl_FragCoord.xy, depth, 6.0 * splat_size);
    result = vec4(alpha, hidden ? 0.0 : alpha, 0.0, 0.0);
#else
#ifdef CORE
    if (alpha < 0.25)
        discard;
#endif
    result = premultiplied(splat_color.rgb, alpha * color.a);
    gl_FragDepth = stored_depth(depth);
#endif
}
