// A helper line, already projected, as a rectangle a little larger than its stroke.

layout(location = 0) in vec4 ends;   // two pixels
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 stroke; // half the width; the dashes' period, or 0, and phase; opacity if hidden
layout(location = 3) in vec2 depths;
layout(location = 4) in vec2 veiled; // the stretch behind a translucent plane, in pixels from the start

flat out vec4 line_ends;
flat out vec4 line_color;
flat out vec4 line_stroke;
flat out vec2 line_depths;
flat out vec2 line_veiled;

void main() {
    line_ends = ends;
    line_color = color;
    line_stroke = stroke;
    line_depths = depths;
    line_veiled = veiled;

    vec2 run = ends.zw - ends.xy;
    vec2 along = (dot(run, run) > 1e-8 ? normalize(run) : vec2(1.0, 0.0)) * (stroke.x + 1.0);
    vec2 end = (gl_VertexID & 2) == 0 ? ends.xy - along : ends.zw + along;
    gl_Position = pixel_to_clip(end + vec2(-along.y, along.x) * ((gl_VertexID & 1) == 0 ? 1.0 : -1.0));
}
