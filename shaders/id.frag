// The ID pass: writes which part and which triangle a pixel shows. With PLANE, the part is an endless plane.

uniform bool cull_back;
uniform bool cull_double_sided;

out uvec4 result;

#ifdef PLANE
uniform vec4 plane; // its normal, and its height over the eye
uniform int id;
#endif

void main() {
#ifdef PLANE
    PixelRay ray = ray_at(gl_FragCoord.xy);
    float facing = dot(ray.along, plane.xyz);
    float depth = (plane.w - dot(ray.origin, plane.xyz)) / facing;
    if (!is_before_eye(depth) || is_clipped(ray.origin + depth * ray.along))
        discard;
    bool front = facing < 0.0;
    result = uvec4(id, 0, 0, 0);
#else
    if (is_discarded())
        discard;
    float depth = surface_depth();
    bool front = is_front(gl_FrontFacing) || (has(double_sided) && !cull_double_sided);
    result = uvec4(v_id, 0, 0);
#endif
    if (cull_back && !front)
        discard;

    // The usual reciprocal would lose what a ray can still tell apart.
    gl_FragDepth = proportional_depth(depth);
}
