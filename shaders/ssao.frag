// Screen-space ambient occlusion (SSAO), from the scene's depth alone. Samples come in opposite pairs, whose
// slopes cancel on any plane, so no normal is needed. Each pixel of a 4 x 4 block turns them differently, and
// ssao_blur.frag averages such a block.

out vec4 result;

const int pairs = 6;

vec3 scene_point(vec2 pixel) {
    pixel = floor(pixel) + 0.5;
    PixelRay ray = ray_at(pixel);
    return ray.origin + scene_depth_at(pixel) * ray.along;
}

void main() {
    result = vec4(0.0);
    float depth = scene_depth_at(gl_FragCoord.xy);
    if (depth == nowhere || shows_overlay(gl_FragCoord.xy))
        return;

    float radius = 0.055 * frame.screen_size.y;
    float world_radius = radius * pixel_length_at(depth);
    vec3 here = scene_point(gl_FragCoord.xy);
    vec3 to_eye = toward_eye(here);
    ivec2 in_block = ivec2(gl_FragCoord.xy) & 3;
    int place = (in_block.x * 7 + in_block.y * 4 + (in_block.y & 1) * 8) & 15;
    float turn = float(place);
    vec2 direction = vec2(cos(turn * 2.4), sin(turn * 2.4));

    vec2 room = min(gl_FragCoord.xy, frame.screen_size - gl_FragCoord.xy);
    float shaded = 0.0;
    for (int i = 0; i < pairs; ++i) {
        float fraction = (float(i) + (turn + 0.5) / 16.0) / float(pairs);
        vec2 aside = round(direction * (1.5 + radius * fraction * fraction));
        vec3 a = clamp((scene_point(gl_FragCoord.xy + aside) - here) / world_radius, -1e4, 1e4);
        vec3 b = clamp((scene_point(gl_FragCoord.xy - aside) - here) / world_radius, -1e4, 1e4);
        vec2 lengths = vec2(length(a), length(b)) + 1e-6;
        vec2 rises = vec2(dot(a, to_eye), dot(b, to_eye));
        // The depth is of one sample in each pixel, so a step of a pixel's length may be no step at all.
        float occlusion = dot(rises - 0.6 / radius, 1.0 / lengths);
        // What stands far in front casts no shade here.
        if (all(lessThan(abs(aside), room)))
            shaded += clamp(occlusion, 0.0, 1.0) * (1.0 - smoothstep(0.5, 3.0, max(rises.x, rises.y)));
        direction = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * direction;
    }
    result = vec4(shaded / float(pairs));
}
