// Puts a quad round the picture of one Gaussian splat, and works out what splat.frag needs to meet each pixel's
// ray with it. This is the engine's own rule, and not the usual projection of the covariance, so that what is
// drawn is what is picked.
//
// With L the splat's axes, o the ray's origin less the splat's center and d its direction, the ray is densest at
// t = -(adj(L) o . adj(L) d) / |adj(L) d|^2, which is m = |L^T (o x d)| / |adj(L) d| standard deviations from the
// center. Nothing is inverted, so this holds for a flat disc too.

// app/render/splats lays out these two lists.
uniform highp usampler2DArray splats;
uniform highp usampler2DArray splat_order;
uniform bool ordered;
uniform int first;

// The rows of the matrix from the table's space to offsets.
uniform vec4 row_x;
uniform vec4 row_y;
uniform vec4 row_z;
uniform bool one_color;
uniform vec4 color;

// Each of these is linear in a pixel's (x, y, 1) in NDC.
flat out mat3 to_moment; // L^T (o x d)
flat out mat3 to_facing; // adj(L) d
flat out vec3 to_depth;  // t, times the square of that
flat out vec4 splat_color;
flat out float splat_size;
flat out ivec2 splat_id; // its place in the order, and its number

// A splat is left out where its alpha is less than this.
#ifdef CORE
const float least_alpha = 0.25;
#else
const float least_alpha = 0.5 / 255.0;
#endif

ivec3 place_of(int entry, int texels) {
    return ivec3((entry & 511) * texels, (entry >> 9) & 511, entry >> 18);
}

float largest(mat3 m) {
    vec3 rows = max(abs(m[0]), max(abs(m[1]), abs(m[2])));
    return max(rows.x, max(rows.y, rows.z));
}

// Whether an ellipsoid lies wholly on the negative side of a plane.
bool is_outside(vec4 plane, vec3 center, mat3 axes) {
    return dot(plane, vec4(center, 1.0)) < -length(plane.xyz * axes);
}

// A point p of the unit ball shows at (u . p) / (1 + w . p) along some direction. This is its least or greatest.
float extreme(vec3 u, vec3 w, float side) {
    float rest = 1.0 - dot(w, w);
    float middle = -dot(u, w) / rest;
    return middle + side * (sqrt(middle * middle + dot(u, u) / rest) + 0.1);
}

// In pixels. The quad is turned with the ellipse, so that a needle costs few of them.
vec2 corner_of(vec3 center, mat3 axes, vec2 side) {
    mat4 rows = transpose(frame.to_clip);
    vec4 clip = frame.to_clip * vec4(center, 1.0);
    vec3 w = rows[3].xyz * axes / clip.w;
    vec2 half_screen = 0.5 * frame.screen_size;
    // The picture of an ellipsoid that reaches the plane of the eye has no bounds.
    if (!(clip.w > 0.0 && dot(w, w) < 0.98))
        return half_screen + side * half_screen;

    vec2 middle = clip.xy / clip.w;
    mat2x3 across = mat2x3((rows[0].xyz * axes / clip.w - middle.x * w) * half_screen.x,
                           (rows[1].xyz * axes / clip.w - middle.y * w) * half_screen.y);
    // So large a quad would lose the fractions of its pixels.
    if (length(across[0]) + length(across[1]) > 2.0 * (frame.screen_size.x + frame.screen_size.y))
        return clamp(half_screen + middle * half_screen +
                         vec2(extreme(across[0], w, side.x), extreme(across[1], w, side.y)),
                     vec2(0.0), frame.screen_size);
    float spread = dot(across[0], across[0]) - dot(across[1], across[1]);
    float angle = 0.5 * atan(2.0 * dot(across[0], across[1]), spread == 0.0 ? 1e-20 : spread);
    vec2 along = vec2(cos(angle), sin(angle));
    vec2 aside = vec2(-along.y, along.x);
    return half_screen + middle * half_screen + along * extreme(across * along, w, side.x) +
           aside * extreme(across * aside, w, side.y);
}

bool is_in_view(vec3 center, mat3 axes) {
    mat4 rows = transpose(frame.to_clip);
    return !(is_outside(frame.near_side, center, axes) || is_outside(rows[3] - rows[0], center, axes) ||
             is_outside(rows[3] + rows[0], center, axes) || is_outside(rows[3] - rows[1], center, axes) ||
             is_outside(rows[3] + rows[1], center, axes));
}

void main() {
    int place = first + (gl_VertexID >> 2);
    ivec3 at = place_of(ordered ? int(texelFetch(splat_order, place_of(place, 1), 0).x) : place, 3);
    vec4 center_and_opacity = uintBitsToFloat(texelFetch(splats, at, 0));
    uvec4 second = texelFetch(splats, at + ivec3(1, 0, 0), 0);
    uvec4 third = texelFetch(splats, at + ivec3(2, 0, 0), 0);

    vec3 center = vec4(center_and_opacity.xyz, 1.0) * mat3x4(row_x, row_y, row_z);
    vec3 rest = uintBitsToFloat(third.xyz);
    mat3 axes = transpose(mat3(row_x.xyz, row_y.xyz, row_z.xyz)) *
                mat3(uintBitsToFloat(second.xyz), 0.0, rest.xy, 0.0, 0.0, rest.z);
    float opacity = center_and_opacity.w;
    vec3 captured = vec3((uvec3(second.w) >> uvec3(0, 8, 16)) & 255u) / 255.0;
    splat_color = vec4(one_color ? color.rgb : captured, opacity);
    splat_id = ivec2(place, third.w);

    // The axes, and then their adjugate, are scaled to about 1, so that their products stay within a float's range.
    splat_size = largest(axes);
    mat3 unit = axes / splat_size;
    mat3 adjugate = transpose(mat3(cross(unit[1], unit[2]), cross(unit[2], unit[0]), cross(unit[0], unit[1])));
    float area = largest(adjugate);
    adjugate /= area;
    // Either all pixels' rays have one origin, which is zero, or they have one direction.
    mat3 origin = frame.to_ray_origin;
    mat3 along = frame.to_ray_step;
    mat3 moment;
    for (int i = 0; i < 3; ++i)
        moment[i] = cross(origin[i], along[2]) - cross(center, along[i]);
    to_moment = transpose(unit) * (moment / splat_size) / area;
    to_facing = adjugate * along;
    to_depth = (adjugate * center) * to_facing - to_facing[2] * (adjugate * origin);

    mat3 reach = axes * sqrt(clamp(2.0 * log(opacity / least_alpha), 0.0, 9.0));
    vec2 side = 2.0 * vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) - 1.0;
    bool shows = opacity > least_alpha && area > 0.0 && is_in_view(center, reach);
    gl_Position = shows ? pixel_to_clip(corner_of(center, reach, side)) : vec4(2.0, 2.0, 2.0, 1.0);
}
