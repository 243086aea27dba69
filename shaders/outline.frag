// Outlines and tints what the mask holds. Its red is the hovered silhouette and its green the part of that
// which shows; blue and alpha are the same for the selection.

uniform sampler2D mask;
uniform vec4 hover_color;
uniform vec4 selection_color;

out vec4 result;

vec4 mask_at(vec2 aside) {
    return texture(mask, (gl_FragCoord.xy + aside * frame.screen_unit) / frame.screen_size);
}

// `here` and `around` hold a silhouette and its visible part.
vec4 outline(vec4 color, vec2 here, vec2 around) {
    vec2 edge = smoothstep(0.0, 0.3, around) * (1.0 - here);
    // An outline round an overlay that covers the object would make the overlay look selected.
    if (shows_overlay(gl_FragCoord.xy))
        edge.y *= 1.0 - here.x;
    return premultiplied(color.rgb, max(max(edge.y, 0.35 * edge.x), color.a * here.y));
}

void main() {
    // A mean over a ring is smooth where the mask itself has steps.
    vec4 around = vec4(0.0);
    vec2 aside = vec2(2.0, 0.6);
    for (int i = 0; i < 8; ++i) {
        around += mask_at(aside) / 8.0;
        aside = mat2(0.7071, 0.7071, -0.7071, 0.7071) * aside;
    }
    vec4 here = mask_at(vec2(0.0));
    result = over(outline(selection_color, here.ba, around.ba), outline(hover_color, here.rg, around.rg));
}
