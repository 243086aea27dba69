// One direction of the ground shadow's Gaussian blur: narrow for red, and wide for green.

uniform sampler2D picture;
uniform vec3 direction;

out vec4 result;

void main() {
    vec2 sum = vec2(0.0);
    vec2 total = vec2(0.0);
    for (int i = -12; i <= 12; ++i) {
        vec2 weights = exp(-float(i * i) / vec2(6.0, 50.0));
        sum += weights * texture(picture, (gl_FragCoord.xy + float(i) * direction.xy) / frame.screen_size).rg;
        total += weights;
    }
    result = vec4(sum / total, 0.0, 0.0);
}
