// Poses and places a part of the scene. One of TRIANGLES, LINES, POINTS, DOTS and BILLBOARD is defined.

layout(location = 0) in vec4 row_x; // For a dot, its offset and radius. For a billboard, see below.
layout(location = 1) in vec4 row_y;
layout(location = 2) in vec4 row_z;
layout(location = 3) in vec4 color;
layout(location = 4) in uvec2 id_and_flags;
layout(location = 5) in vec3 position;
layout(location = 6) in vec3 normal; // For a line, its second end.
layout(location = 7) in vec2 uv;
layout(location = 8) in vec4 vertex_color;
layout(location = 10) in vec2 opacity_uv;

// The cofactor matrix is the inverse transpose up to a factor, and exists for a sprite with a zero scale too. The
// rows are scaled first, so that its products stay within a float's range. The normal keeps its length.
vec3 transform_normal(vec3 given, mat3 rows) {
    vec3 sizes = abs(rows[0]) + abs(rows[1]) + abs(rows[2]);
    rows /= max(sizes.x + sizes.y + sizes.z, 1e-30);
    vec3 turned = given * mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    return turned * (length(given) / max(length(turned), 1e-18));
}

#ifdef POSED
layout(location = 9) in uint rig_vertex;

// app/render/scene/textures.cpp lays out these two tables.
uniform sampler2D rig;
uniform sampler2D pose;
uniform int vertex_count;
uniform int influences; // for each vertex
uniform int morphs;
uniform int sparse_sums; // where they start in the pose, or -1
uniform bool skinned;

vec4 entry(sampler2D table, int number) {
    int width = textureSize(table, 0).x;
    return texelFetch(table, ivec2(number % width, number / width), 0);
}

// Morph targets, then linear blend skinning, as in glTF.
void apply_pose(inout vec3 point, inout vec3 facing) {
    for (int i = 0; i < morphs; ++i) {
        vec2 target = entry(pose, i).xy;
        point += target.y * entry(rig, (influences + int(target.x)) * vertex_count + int(rig_vertex)).xyz;
    }
    if (sparse_sums >= 0)
        point += entry(pose, sparse_sums + int(rig_vertex)).xyz;
    mat3x4 rows = mat3x4(0.0);
    float total = 0.0;
    for (int i = 0; skinned && i < influences; ++i) {
        vec2 joint = entry(rig, int(rig_vertex) * influences + i).xy;
        if (joint.y == 0.0)
            break;
        int first = morphs + 3 * int(joint.x);
        rows += joint.y * mat3x4(entry(pose, first), entry(pose, first + 1), entry(pose, first + 2));
        total += joint.y;
    }
    if (total > 0.0) {
        point = vec4(point, 1.0) * rows;
        facing = transform_normal(facing, mat3(rows));
    }
}
#endif

#ifdef MATERIAL
// The rows of an animated texture transform.
uniform vec3 to_u;
uniform vec3 to_v;
#endif

vec3 to_offset(vec3 point) {
    return vec4(point, 1.0) * mat3x4(row_x, row_y, row_z);
}

vec2 to_screen(vec3 offset) {
    vec4 clip = frame.to_clip * vec4(offset, 1.0);
    return clip.xy / clip.w * frame.screen_size;
}

// Moves the end `a` of a segment up to the near plane.
vec3 clip_near(vec3 a, vec3 b) {
    vec2 inside = frame.near_side * mat2x4(a, 1.0, b, 1.0);
    return inside.x < 0.0 && inside.y >= 0.0 ? mix(a, b, inside.x / (inside.x - inside.y)) : a;
}

#ifdef BILLBOARD
// `row_x` holds the center's offset, and 1 if the size is in window units. `row_y` holds the size and the anchor.
// The corner runs from 0 to 1, from the top left.
void place_billboard(vec2 corner) {
    v_depth = depth_of(row_x.xyz);
    // The step in the world from the middle of the window to its right side and to its top, at that depth.
    mat2x3 half_window = mat2x3(frame.to_ray_origin) + v_depth * mat2x3(frame.to_ray_step);
    vec2 window = row_x.w == 1.0 ? frame.window_size : 2.0 * vec2(length(half_window[0]), length(half_window[1]));
    vec2 size = 2.0 * row_y.xy / window * vec2(1.0, -1.0); // in NDC
    vec2 aside = (corner - row_y.zw) * size;

    v_offset = row_x.xyz + half_window * aside;
    v_half_size = 0.25 * abs(size) * frame.screen_size;
    v_from_middle = 0.5 * (corner - 0.5) * size * frame.screen_size;
    gl_Position = frame.to_clip * vec4(row_x.xyz, 1.0);
    gl_Position.xy += aside * gl_Position.w;
}
#endif

void main() {
    vec3 point = position;
    vec3 facing = normal;
#ifdef POSED
    apply_pose(point, facing);
#endif
#ifdef MATERIAL
    v_uv = vec3(uv, 1.0) * mat2x3(to_u, to_v);
    v_opacity_uv = opacity_uv;
    v_vertex_color = vertex_color;
#endif
    v_color = color;
    v_id = uvec2(id_and_flags.x, 0);
#ifdef UNINDEXED
    // Only then does a vertex know its triangle and its corner, as WebGL2 has no gl_PrimitiveID.
    v_id.y = uint(gl_VertexID / 3);
    v_barycentric = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
#endif
    v_flags = id_and_flags.y;
    v_normal = vec3(0.0);
    v_offset = to_offset(point);
    vec2 pixels_aside = vec2(0.0);

#if defined(DOTS)
    v_offset = row_x.xyz;
    gl_PointSize = max(2.0 * row_x.w / pixel_length_at(depth_of(v_offset)), 1.0);
#elif defined(POINTS)
    gl_PointSize = 5.0 * frame.screen_unit;
#elif defined(LINES)
    // Each segment is an instance of a quad, since core OpenGL promises no wide lines.
    vec3 a = clip_near(v_offset, to_offset(normal));
    vec3 b = clip_near(to_offset(normal), v_offset);
    vec2 run = to_screen(b) - to_screen(a);
    vec2 along = (run == vec2(0.0) ? vec2(1.0, 0.0) : normalize(run)) * frame.screen_unit;
    vec2 corner = vec2(gl_VertexID >> 1, gl_VertexID & 1) - 0.5;
    pixels_aside = corner.x * along + 2.0 * corner.y * vec2(along.y, -along.x);
    // It is lifted toward the eye, so that it shows on a surface that it lies on.
    v_offset = corner.x < 0.0 ? a : b;
    v_offset += toward_eye(v_offset) * 2.0 * pixel_length_at(depth_of(v_offset));
#elif defined(BILLBOARD)
    place_billboard(point.xy);
    return;
#else
    v_normal = transform_normal(facing, mat3(row_x.xyz, row_y.xyz, row_z.xyz));
#endif

    gl_Position = frame.to_clip * vec4(v_offset, 1.0);
    gl_Position.xy += 2.0 * pixels_aside / frame.screen_size * gl_Position.w;
}
