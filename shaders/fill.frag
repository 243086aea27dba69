in float depth;
flat in vec4 fill_color;
flat in float fill_hidden_opacity;

out vec4 result;

void main() {
    bool hidden = is_behind_scene(gl_FragCoord.xy, depth, fwidth(depth));
    result = premultiplied(fill_color.rgb, fill_color.a * (hidden ? fill_hidden_opacity : 1.0));
    gl_FragDepth = helper_depth(depth);
}
