// Widens a segment of the scene into two triangles, since core OpenGL promises no wide lines.

layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

in Instance { INSTANCE_VARYINGS } ends[];
out Instance { INSTANCE_VARYINGS } result;

void emit(vec3 offset, vec2 pixels_aside) {
    // A little toward the eye, so that it shows on a surface that it lies on.
    vec3 lifted = offset + toward_eye(offset) * 2.0 * pixel_length_at(depth_of(offset));
    result.offset = lifted;
    result.normal = vec3(0.0);
    result.color = ends[0].color;
    result.id = ends[0].id;
    result.extra = 1.0;
    vec4 clip = frame.to_clip * vec4(lifted, 1.0);
    gl_Position = clip + vec4(2.0 * pixels_aside / frame.screen_size * clip.w, 0.0, 0.0);
    EmitVertex();
}

vec2 on_screen(vec3 offset) {
    vec4 clip = frame.to_clip * vec4(offset, 1.0);
    return clip.xy / clip.w * frame.screen_size;
}

void main() {
    vec3 a = ends[0].offset;
    vec3 b = ends[1].offset;
    float a_inside = dot(frame.near_side, vec4(a, 1.0));
    float b_inside = dot(frame.near_side, vec4(b, 1.0));
    if (a_inside < 0.0 && b_inside < 0.0)
        return;
    if (a_inside < 0.0)
        a = mix(a, b, a_inside / (a_inside - b_inside));
    else if (b_inside < 0.0)
        b = mix(b, a, b_inside / (b_inside - a_inside));

    vec2 run = on_screen(b) - on_screen(a);
    vec2 along = (run == vec2(0.0) ? vec2(1.0, 0.0) : normalize(run)) * frame.screen_unit;
    vec2 aside = vec2(-along.y, along.x);
    emit(a, aside - 0.5 * along);
    emit(a, -aside - 0.5 * along);
    emit(b, aside + 0.5 * along);
    emit(b, -aside + 0.5 * along);
}
