// A rectangle of the screen, from no vertex data.

uniform vec4 rect; // left, bottom, right, top, in pixels

void main() {
    gl_Position = pixel_to_clip(mix(rect.xy, rect.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)));
}
