// A translucent, ruled square of a plane, found by casting each pixel's ray.

uniform vec3 center;
uniform vec3 axis_u; // unit
uniform vec3 axis_v;
uniform float half_size;
uniform float spacing;
uniform vec4 color;
uniform float glow;
uniform bool sectioned;
uniform bool on_top;

out vec4 result;

void main() {
    vec3 normal = cross(axis_u, axis_v);
    PixelRay ray = ray_at(gl_FragCoord.xy);
    float depth = dot(center - ray.origin, normal) / dot(ray.along, normal);
    vec3 offset = ray.origin + depth * ray.along;
    vec2 at = vec2(dot(offset - center, axis_u), dot(offset - center, axis_v)) / half_size;
    vec2 per_pixel = sqrt(dFdx(at) * dFdx(at) + dFdy(at) * dFdy(at)) + 1e-12;
    float slope = fwidth(depth);

    vec2 insides = (1.0 - abs(at)) / per_pixel;
    float kept = min(sectioned ? inside_sections(offset) : nowhere, 9.0 * half_size);
    // The margin keeps a plane that lies in a section plane.
    float kept_pixels = kept / pixel_length_at(depth) + 0.05;
    float kept_slope = length(vec2(dFdx(kept), dFdy(kept))) / pixel_length_at(depth);
    float inside = min(min(insides.x, insides.y), kept_pixels / (kept_slope + 1e-3));
    float rim_width = (0.75 + 0.5 * glow) * frame.screen_unit;
    // Near the horizon a pixel spans so much of the plane that all of it would count as rim.
    bool far_outside = max(abs(at.x), abs(at.y)) > 1.2;
    if (!is_before_eye(depth) || inside < -rim_width - 0.5 || far_outside ||
        (!on_top && is_behind_scene(gl_FragCoord.xy, depth, slope)))
        discard;

    float cells = half_size / spacing;
    float ruled = rulings(at * cells, per_pixel * cells, frame.screen_unit);
    float toward_rim = max(abs(at.x), abs(at.y));
    float body = color.a * (0.8 + 0.35 * toward_rim * toward_rim + 0.4 * glow);
    vec3 bright = mix(color.rgb, vec3(1.0), 0.15 + 0.3 * glow);

    // Like tinted glass, it takes more light than it adds, which sets back whatever is behind it.
    result = vec4(color.rgb * min(1.15 * body, 1.0), min(1.7 * body, 1.0));
    result = over(premultiplied(bright, 0.16 * ruled), result) * coverage(inside);
    result = over(premultiplied(bright, (0.8 + 0.2 * glow) * coverage(rim_width - abs(inside))), result);
    gl_FragDepth = helper_depth(depth);
}
