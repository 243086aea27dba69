// Writes which part and which triangle a pixel shows. With PLANE defined, the part is an endless plane.

uniform bool cull_back;

out uvec2 result;

#ifdef PLANE
uniform vec4 plane; // its normal, and its height over the eye
uniform int id;
#else
uniform int first_triangle; // gl_PrimitiveID starts at 0 in each draw call
in Instance { INSTANCE_VARYINGS } given;
#endif

void main() {
#ifdef PLANE
    PixelRay ray = ray_at(gl_FragCoord.xy);
    float facing = dot(ray.along, plane.xyz);
    float depth = (plane.w - dot(ray.origin, plane.xyz)) / facing;
    if (!is_before_eye(depth) || is_cut_away(ray.origin + depth * ray.along))
        discard;
    bool front = facing < 0.0;
    result = uvec2(id, 0);
#else
#ifdef CUT_BY_PIXEL
    if (is_cut_away(given.offset))
        discard;
#endif
    float depth = depth_of(given.offset);
    bool front = gl_FrontFacing == (given.extra > 0.0);
    result = uvec2(given.id, first_triangle + gl_PrimitiveID);
#endif
    if (cull_back && !front)
        discard;

    // Proportional to the depth, which in a float buffer is as exact far away as close by. The usual
    // reciprocal would lose what a ray can still tell apart.
    gl_FragDepth = (depth - min(frame.near_depth, 0.0)) / frame.depth_unit * exp2(-60.0);
}
