// One step of the search for each pixel's median splat: moves on past the channels that stayed within one half.

uniform usampler2D mask;   // the rank reached so far
uniform sampler2D picture; // the opacity of the splats up to one, two, three and four strides past it
uniform int stride;

out uint result;

void main() {
    vec4 opacities = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    int passed = 4;
    for (int i = 3; i >= 0; --i)
        passed = opacities[i] > 0.5 ? i : passed;
    result = texelFetch(mask, ivec2(gl_FragCoord.xy), 0).x + uint(passed * stride);
}
