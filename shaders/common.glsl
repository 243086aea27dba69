// Comes before every shader. All of them keep to what GLSL 3.30 and GLSL ES 3.00 share.
//
// An "offset" is a camera-relative position: the world's minus the eye's. A "depth" is an offset's length along
// the line of sight, and a "pixel" is a position as gl_FragCoord gives it.

#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
#endif

// Filled by app/render/scene/render_view.cpp.
layout(std140) uniform Frame {
    mat4 to_clip;
    mat3 to_ray_origin;
    mat3 to_ray_step;
    vec4 near_side;
    vec4 far_side;
    vec3 forward;
    float perspective;
    vec3 right;
    float handedness;
    vec3 up;
    float pixel_length;
    vec2 screen_size;
    vec2 depth_to_clip;
    float screen_unit;
    float near_depth;
    float depth_unit;
    int section_count;
    float linear_depth; // if not 0, the scene's depth buffer holds depths times this
    vec2 window_size;   // in window units
    vec4 sections[256];
} frame;

uniform sampler2D scene_depth;

const float nowhere = 1e30;

// What a pixel sees at a depth is at origin + depth * along.
struct PixelRay {
    vec3 origin;
    vec3 along;
};

PixelRay ray_at(vec2 pixel) {
    vec3 ndc = vec3(2.0 * pixel / frame.screen_size - 1.0, 1.0);
    return PixelRay(frame.to_ray_origin * ndc, frame.to_ray_step * ndc);
}

vec4 pixel_to_clip(vec2 pixel) {
    return vec4(2.0 * pixel / frame.screen_size - 1.0, 0.0, 1.0);
}

float depth_of(vec3 offset) {
    return dot(frame.forward, offset);
}

bool is_before_eye(float depth) {
    return abs(depth) < nowhere && (depth > 0.0 || frame.perspective == 0.0);
}

float pixel_length_at(float depth) {
    return frame.pixel_length * (frame.perspective == 1.0 ? depth : 1.0);
}

vec3 toward_eye(vec3 offset) {
    return frame.perspective == 1.0 ? -normalize(offset) : -frame.forward;
}

// Proportional to the depth, which in a float buffer is as exact far away as close by. It is so small that an
// overlay, which stores it in the scene's depth buffer, comes before every other surface there.
float proportional_depth(float depth) {
    return (depth - min(frame.near_depth, 0.0)) / frame.depth_unit * exp2(-60.0);
}

float stored_depth_at(vec2 pixel) {
    return textureLod(scene_depth, pixel / frame.screen_size, 0.0).r;
}

bool shows_overlay(vec2 pixel) {
    return stored_depth_at(pixel) < exp2(-32.0);
}

// To an overlay, the scene holds only overlays. To all else, they are at its very front.
float scene_depth_at(vec2 pixel) {
    float stored = stored_depth_at(pixel);
#ifdef OVERLAY
    return shows_overlay(pixel) ? stored * exp2(60.0) * frame.depth_unit + min(frame.near_depth, 0.0) : nowhere;
#else
    float z = 2.0 * stored - 1.0;
    float depth = frame.perspective == 1.0 ? frame.depth_to_clip.y / (z - frame.depth_to_clip.x)
                                           : (z - frame.depth_to_clip.y) / frame.depth_to_clip.x;
    if (frame.linear_depth > 0.0)
        depth = stored / frame.linear_depth;
    return stored < 1.0 ? depth : nowhere;
#endif
}

// What lies on a surface is not behind it: the scene's depth is of a coarser shape, sampled elsewhere in the
// pixel. `slope` is how much the depth changes over a pixel.
bool is_behind_scene(vec2 pixel, float depth, float slope) {
    return depth - slope - 2.0 * pixel_length_at(depth) > scene_depth_at(pixel);
}

// Helpers have a depth buffer of their own, which no near or far plane bounds.
float helper_depth(float depth) {
    return 0.5 + sign(depth) * log2(1.0 + abs(depth) / frame.depth_unit) / 128.0;
}

// The distance to the nearest section plane, negative where it cuts.
float inside_sections(vec3 offset) {
    float least = nowhere;
    for (int i = 0; i < frame.section_count; ++i)
        least = min(least, dot(frame.sections[i], vec4(offset, 1.0)));
    return least;
}

bool is_clipped(vec3 offset) {
    vec4 point = vec4(offset, 1.0);
    return min(min(dot(frame.near_side, point), dot(frame.far_side, point)), inside_sections(offset)) < 0.0;
}

// How much of a pixel a shape covers, given the distance in pixels from its center into the shape.
float coverage(float inside) {
    return clamp(inside + 0.5, 0.0, 1.0);
}

// The same for rulings at whole numbers of `cells`, of which a pixel spans `per_pixel`. They fade out
// before they crowd into a pattern.
float rulings(vec2 cells, vec2 per_pixel, float width) {
    vec2 away = abs(fract(cells + 0.5) - 0.5) / per_pixel;
    vec2 lines = clamp(0.5 * width + 0.5 - away, 0.0, 1.0) * (1.0 - smoothstep(0.06, 0.3, per_pixel * width));
    return max(lines.x, lines.y);
}

vec4 premultiplied(vec3 color, float alpha) {
    return vec4(color * alpha, alpha);
}

vec4 over(vec4 top, vec4 bottom) {
    return top + (1.0 - top.a) * bottom;
}

// A studio that turns with the camera: a warm key light, a cool fill, a soft sky and a rim. Colors go in and
// come out as sRGB, for which a square is close enough.
vec3 shade(vec3 color, vec3 normal, vec3 to_eye) {
    mat3 studio = mat3(frame.right, frame.up, -frame.forward);
    vec3 key = studio * vec3(-0.42, 0.66, 0.623);
    vec3 fill = studio * vec3(0.85, -0.1, 0.517);
    float sky = 0.5 + 0.5 * dot(normal, frame.up);
    float grazing = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);
    float lit = max((dot(normal, key) + 0.15) / 1.15, 0.0);

    vec3 light = mix(vec3(0.07, 0.07, 0.085), vec3(0.17, 0.19, 0.24), sky) +
                 vec3(0.84, 0.80, 0.74) * lit * (0.55 + 0.45 * lit) +
                 vec3(0.13, 0.16, 0.22) * max(dot(normal, fill), 0.0);
    float mirror = max(dot(normal, normalize(key + to_eye)), 0.0);
    mirror *= mirror;
    mirror *= mirror;
    mirror *= mirror;
    float highlight = mirror * mirror;
    highlight *= highlight;
    highlight *= highlight;
    grazing *= grazing;
    vec3 sheen = vec3(0.02 * mirror + 0.16 * highlight) + vec3(0.07, 0.09, 0.13) * grazing * grazing * sky;
    return sqrt(color * color * light + sheen);
}
