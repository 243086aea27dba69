// The scene as the ground sees it, looking up: the lower a surface, the darker its shadow. Red is for what
// nearly touches the ground, and green for all.

in Instance { INSTANCE_VARYINGS } given;
out vec4 result;

void main() {
#ifdef CUT_BY_PIXEL
    if (is_cut_away(given.offset))
        discard;
#endif
    float height = max(depth_of(given.offset), 0.0) / frame.depth_unit;
    result = vec4(exp(-40.0 * height), exp(-3.0 * height), 0.0, 0.0) * given.color.a;
}
