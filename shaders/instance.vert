// A part of the scene. One of TRIANGLES, LINES, POINTS and DOTS is defined.

layout(location = 0) in vec4 row_x;
layout(location = 1) in vec4 row_y;
layout(location = 2) in vec4 row_z;
layout(location = 3) in vec4 color;
layout(location = 4) in uint id;
layout(location = 5) in vec3 position;
layout(location = 6) in vec4 normal;

out Instance { INSTANCE_VARYINGS } result;

#ifndef CUT_BY_PIXEL
out float gl_ClipDistance[8];
#endif

void main() {
    result.color = color;
    result.id = id;
    result.normal = vec3(0.0);
    result.extra = 1.0;

#ifdef DOTS
    vec4 point = vec4(row_x.xyz, 1.0);
    result.extra = row_x.w;
    gl_PointSize = max(2.0 * row_x.w / pixel_length_at(depth_of(point.xyz)), 1.0);
#else
    vec4 point = vec4(vec4(position, 1.0) * mat3x4(row_x, row_y, row_z), 1.0);
#endif

#ifdef POINTS
    gl_PointSize = 5.0 * frame.screen_unit;
#endif

#ifdef TRIANGLES
    // The cofactor matrix is the inverse transpose up to a factor, and needs no inverse. The rows are scaled
    // first, so that its products stay within a float's range.
    vec3 sizes = abs(row_x.xyz) + abs(row_y.xyz) + abs(row_z.xyz);
    mat3 rows = mat3(row_x.xyz, row_y.xyz, row_z.xyz) / (sizes.x + sizes.y + sizes.z);
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    vec3 turned = normal.xyz * cofactors;
    result.normal = turned * (length(normal.xyz) / max(length(turned), 1e-18));
    result.extra = dot(rows[0], cofactors[0]) < 0.0 ? -frame.handedness : frame.handedness;
#endif

    result.offset = point.xyz;
    gl_Position = frame.to_clip * point;

#ifndef CUT_BY_PIXEL
    gl_ClipDistance[0] = dot(frame.near_side, point);
    gl_ClipDistance[1] = dot(frame.far_side, point);
    for (int i = 0; i < 6; ++i)
        gl_ClipDistance[2 + i] = dot(frame.sections[i], point);
#endif
}
