// Paints what some splats cover, as mask.frag paints a surface.

uniform sampler2D picture; // their opacity in red, and in green that of those that show
uniform vec4 shown;
uniform vec4 hidden;
uniform bool silhouette; // whether only what is over half opaque counts

out vec4 result;

void main() {
    // It is blurred a little, or each pinhole between splats smaller than a pixel would get an outline.
    vec2 covered = vec2(0.0);
    for (int i = 0; i < 4; ++i)
        covered += 0.25 * texture(picture, (gl_FragCoord.xy + 1.5 * vec2(i & 1, i >> 1) - 0.75) / frame.screen_size).rg;
    // The edge is a pixel wide, however slowly the opacity changes.
    float inside = coverage((covered.x - 0.5) / max(fwidth(covered.x), 1.0 / 255.0));
    if (silhouette)
        covered = vec2(inside, smoothstep(0.1, 0.3, covered.y));
    result = max(hidden * covered.x, shown * min(covered.x, covered.y));
}
