layout(location = 0) in vec3 offset;
layout(location = 1) in vec4 color;
layout(location = 2) in float hidden_opacity;

out float depth;
flat out vec4 fill_color;
flat out float fill_hidden_opacity;

void main() {
    depth = depth_of(offset);
    fill_color = color;
    fill_hidden_opacity = hidden_opacity;
    gl_Position = frame.to_clip * vec4(offset, 1.0);
    gl_Position.z = 0.0; // Only the eye cuts it.
}
