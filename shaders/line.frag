flat in vec4 line_ends;
flat in vec4 line_color;
flat in vec4 line_stroke;
flat in vec2 line_depths;
flat in vec2 line_veiled;

out vec4 result;

void main() {
    vec2 run = line_ends.zw - line_ends.xy;
    float run_length = max(length(run), 1e-4);
    float gone = clamp(dot(gl_FragCoord.xy - line_ends.xy, run) / run_length, 0.0, run_length);
    float fraction = gone / run_length;
    vec2 on_axis = line_ends.xy + fraction * run;

    float from_dash = 0.0;
    if (line_stroke.y > 0.0)
        from_dash = max(abs(fract((gone + line_stroke.z) / line_stroke.y + 0.25) - 0.5) - 0.22, 0.0) *
                    line_stroke.y;
    float covered = coverage(line_stroke.x - length(vec2(distance(gl_FragCoord.xy, on_axis), from_dash)));

    float depth = frame.perspective == 1.0 ? 1.0 / mix(1.0 / line_depths.x, 1.0 / line_depths.y, fraction)
                                           : mix(line_depths.x, line_depths.y, fraction);
    // Judged at the axis, so that a line on a slope is not half sunk in it.
    float shown = 0.0;
    for (int i = 0; i < 4; ++i)
        shown += is_behind_scene(on_axis + vec2(i & 1, i >> 1) - 0.5, depth, 0.0) ? 0.0 : 1.0;

    float opacity = gone >= line_veiled.x && gone <= line_veiled.y ? 0.5 : 1.0;
    float alpha = covered * line_color.a * (shown > 0.0 ? opacity : line_stroke.w);
    if (alpha < 0.004)
        discard;
    result = premultiplied(line_color.rgb, alpha);
    gl_FragDepth = helper_depth(depth - 2.0 * pixel_length_at(depth));
}
