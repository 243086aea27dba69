/* raypick's C interface, in the shared library raypick::c. It is C99, and may be included from any C++.
 *
 * A struct that starts with `struct_size` may gain members at its end. Fill it with zeros, set `struct_size`
 * to its `sizeof`, and then set what you need: zero is each member's default. That holds for results too.
 * In an array of such structs, only the first needs its `struct_size`.
 *
 * A function with a `capacity` writes at most that many results, and sets `count` to how many there are in
 * all. If that is more, call it again with more room. With no capacity, the array may be null.
 *
 * No function keeps a pointer that it is given, or lets an exception out. One that fails changes nothing.
 * Any number of threads may query a scene; an edit needs the scene to itself.
 *
 * A matrix is 16 numbers with the translation at 12 to 14, as OpenGL and DirectXMath both store it. A cursor
 * is in window units from the top left. A flag is an `int32_t` that is zero or not. */
#ifndef RAYPICK_H
#define RAYPICK_H

#include <stddef.h>
#include <stdint.h>

#if !defined(_WIN32)
#define RAYPICK_API __attribute__((visibility("default")))
#elif defined(RAYPICK_BUILDING_C)
#define RAYPICK_API __declspec(dllexport)
#else
#define RAYPICK_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Errors. A miss is not one. */

typedef int32_t raypick_status;
enum {
    RAYPICK_OK = 0,
    RAYPICK_BAD_CALL = 1, /* a null pointer, a wrong `struct_size`, or a constant that is not defined */
    RAYPICK_BAD_DATA = 2, /* such as NaN, an index out of range, or an object that is not in the scene */
    RAYPICK_NO_MEMORY = 3,
    RAYPICK_FAILED = 4 /* anything else, such as a thread that could not be started */
};

/* Why this thread's last failed call failed, in UTF-8. It is never null, and lasts until the next failure. */
RAYPICK_API const char* raypick_error_message(void);

/* Such as "0.2.0". */
RAYPICK_API const char* raypick_version(void);

/* Buffers */

enum {
    RAYPICK_FLOAT32 = 1,
    RAYPICK_FLOAT64 = 2,
    RAYPICK_UINT8 = 3,
    RAYPICK_UINT16 = 4,
    RAYPICK_UINT32 = 5,
    RAYPICK_UINT64 = 6,
    RAYPICK_INT8 = 7,
    RAYPICK_INT16 = 8,
    RAYPICK_INT32 = 9,
    RAYPICK_INT64 = 10,
    /* Normalised integers, as in glTF: UNORM stands for 0 to 1, and SNORM for -1 to 1. */
    RAYPICK_UNORM8 = 11,
    RAYPICK_UNORM16 = 12,
    RAYPICK_SNORM8 = 13,
    RAYPICK_SNORM16 = 14
};

/* One attribute in your own memory, which may be interleaved with others. Null data means there is none.
 * Indices are plain integers from 0 to 2^32 - 1. Other attributes may have any type. */
typedef struct raypick_buffer {
    const void* data;
    /* Of each number: RAYPICK_FLOAT32 and so on. */
    int32_t type;
    /* Bytes from one element to the next, or 0 if they are packed. */
    uint32_t stride;
} raypick_buffer;

/* Shapes. A shape is immutable, and any number of objects, in any scenes, can share it. A function that gives
 * you one gives you a new handle, which you destroy. Buffers are copied and checked. */

typedef struct raypick_mesh raypick_shape;
/* The same type, named so where the shape has to be a triangle mesh. */
typedef struct raypick_mesh raypick_mesh;

/* Objects and other shapes keep what they use of it alive. Null is ignored. The two are the same. */
RAYPICK_API void raypick_shape_destroy(raypick_shape* shape);
RAYPICK_API void raypick_mesh_destroy(raypick_mesh* mesh);

/* The plane is infinite, and its normal points to its front. */
RAYPICK_API raypick_status raypick_plane_create(const double point[3], const double normal[3],
                                                raypick_shape** shape);
RAYPICK_API raypick_status raypick_sphere_create(const double center[3], double radius,
                                                 raypick_shape** shape);
RAYPICK_API raypick_status raypick_box_create(const double min[3], const double max[3],
                                              raypick_shape** shape);

typedef struct raypick_mesh_desc {
    size_t struct_size;
    /* Three numbers to a vertex. */
    raypick_buffer positions;
    size_t vertex_count;
    /* Three to a triangle. With none, each three vertices are a triangle. */
    raypick_buffer indices;
    size_t index_count;
    /* Optional: two numbers to a vertex. */
    raypick_buffer uvs;
    /* Optional: `joints_per_vertex` indices, and as many weights, which are scaled to sum to one. */
    raypick_buffer joints;
    raypick_buffer weights;
    size_t joints_per_vertex;
    /* Optional: each has an offset, of three numbers, for every vertex. */
    const raypick_buffer* morph_targets;
    size_t morph_target_count;
    /* How many threads may build the BVH. With 0 or 1, none is started. */
    size_t threads;
    /* Optional, for polygons: how many of the indices each takes. */
    raypick_buffer face_sizes;
    size_t face_count;
    /* A flag: build no BVH. The mesh can be picked at once, but each query scans all of it. */
    int32_t skip_tree;
    int32_t reserved;
} raypick_mesh_desc;

RAYPICK_API raypick_status raypick_mesh_create(const raypick_mesh_desc* desc, raypick_mesh** mesh);

typedef struct raypick_submesh_desc {
    size_t struct_size;
    /* Three to a triangle. */
    raypick_buffer indices;
    size_t index_count;
    /* As for a mesh. */
    uint32_t threads;
    int32_t skip_tree;
} raypick_submesh_desc;

/* Other triangles over a mesh's vertices, which are shared along with their UVs and rig. */
RAYPICK_API raypick_status raypick_submesh_create(const raypick_mesh* mesh, const raypick_submesh_desc* desc,
                                                  raypick_mesh** submesh);

/* Closed meshes that stand upright in y about the origin. They are cut into `along` pieces round their axis,
 * and `across` pieces from end to end. The capsule's height is from tip to tip. The cylinder has a radius of
 * 1 and a height of 2. */
RAYPICK_API raypick_status raypick_capsule_create(double radius, double height, uint32_t along,
                                                  uint32_t across, raypick_mesh** mesh);
RAYPICK_API raypick_status raypick_cylinder_create(uint32_t along, uint32_t across, raypick_mesh** mesh);

/* No ray hits lines or points. A pick with a radius reaches them, and selection takes them. */
typedef struct raypick_lines_desc {
    size_t struct_size;
    raypick_buffer positions;
    size_t vertex_count;
    /* Two to a segment. With none, each two vertices are a segment. */
    raypick_buffer indices;
    size_t index_count;
    /* A pick reaches them within this many window units, if its own radius is less. */
    double pick_radius;
    /* A flag, in place of indices: each vertex is joined to the next. */
    int32_t polyline;
    /* As for a mesh. */
    uint32_t threads;
    int32_t skip_tree;
    int32_t reserved;
} raypick_lines_desc;

/* The members are as for lines. */
typedef struct raypick_points_desc {
    size_t struct_size;
    raypick_buffer positions;
    size_t vertex_count;
    double pick_radius;
    uint32_t threads;
    int32_t skip_tree;
} raypick_points_desc;

RAYPICK_API raypick_status raypick_lines_create(const raypick_lines_desc* desc, raypick_shape** shape);
RAYPICK_API raypick_status raypick_points_create(const raypick_points_desc* desc, raypick_shape** shape);

/* The same mesh, lines, points or splats with a BVH. It may run on a thread of yours while the shape is in
 * use. */
RAYPICK_API raypick_status raypick_shape_with_tree(const raypick_shape* shape, uint32_t threads,
                                                   raypick_shape** result);
/* The same mesh, lines or points over as many moved vertices. A BVH is refitted, or with `skip_tree` dropped.
 */
RAYPICK_API raypick_status raypick_shape_with_positions(const raypick_shape* shape,
                                                        const raypick_buffer* positions, size_t vertex_count,
                                                        int32_t skip_tree, raypick_shape** result);

enum {
    RAYPICK_SHAPE_PLANE = 1,
    RAYPICK_SHAPE_SPHERE = 2,
    RAYPICK_SHAPE_BOX = 3,
    RAYPICK_SHAPE_MESH = 4,
    RAYPICK_SHAPE_LINES = 5,
    RAYPICK_SHAPE_POINTS = 6,
    RAYPICK_SHAPE_BILLBOARDS = 7,
    RAYPICK_SHAPE_SPLATS = 8
};

typedef struct raypick_shape_info {
    size_t struct_size;
    /* How many vertices, billboards or splats there are, and how many indices once polygons are cut into
     * triangles. */
    uint64_t vertex_count;
    uint64_t index_count;
    /* RAYPICK_SHAPE_PLANE and so on. */
    int32_t kind;
    /* A flag, for a mesh, lines, points or splats. */
    int32_t has_tree;
} raypick_shape_info;

RAYPICK_API raypick_status raypick_shape_get_info(const raypick_shape* shape, raypick_shape_info* info);
/* Copies a mesh out for drawing, with three floats to a vertex. The counts must be those of its info. */
RAYPICK_API raypick_status raypick_mesh_read(const raypick_mesh* mesh, float* positions, size_t vertex_count,
                                             uint32_t* indices, size_t index_count);

/* Materials: sidedness and alpha testing */

/* The alpha channel of a texture. Any number of masks can share one. */
typedef struct raypick_texture raypick_texture;

/* `alpha` is the alpha byte of the first texel, in the row at v = 0. The strides are in bytes, and 0 means
 * packed. For RGBA pixels, pass `pixels + 3` and a `texel_stride` of 4. */
RAYPICK_API raypick_status raypick_texture_create(const uint8_t* alpha, uint32_t width, uint32_t height,
                                                  uint32_t texel_stride, uint32_t row_stride,
                                                  raypick_texture** texture);
/* Shapes that use the texture keep it alive. Null is ignored. */
RAYPICK_API void raypick_texture_destroy(raypick_texture* texture);

enum { RAYPICK_WRAP_REPEAT = 0, RAYPICK_WRAP_CLAMP = 1, RAYPICK_WRAP_MIRROR = 2 };
enum { RAYPICK_FILTER_LINEAR = 0, RAYPICK_FILTER_NEAREST = 1 };

/* A point is not there when (1 - transparency) * texture * vertex alpha is below the cutoff. */
typedef struct raypick_alpha_mask {
    size_t struct_size;
    /* Optional. It is read by the mask's own UVs, or else by the mesh's. */
    const raypick_texture* texture;
    /* Optional: two numbers, and one number, for each of the mesh's vertices. */
    raypick_buffer uvs;
    raypick_buffer vertex_alpha;
    /* Required, and above 0. The usual value is 0.5. */
    double cutoff;
    double transparency;
    /* The texture is read at (m[0] u + m[2] v + m[4], m[1] u + m[3] v + m[5]). All zero is the identity. */
    double uv_transform[6];
    /* RAYPICK_WRAP_REPEAT, RAYPICK_FILTER_LINEAR and so on. */
    int32_t wrap_u;
    int32_t wrap_v;
    int32_t filter;
    int32_t reserved;
} raypick_alpha_mask;

/* The same mesh with a material. `double_sided` is a flag, which only `cull_by_material` asks about. With a
 * null `mask`, the mesh keeps any that it has. */
RAYPICK_API raypick_status raypick_mesh_with_material(const raypick_mesh* mesh, int32_t double_sided,
                                                      const raypick_alpha_mask* mask, raypick_mesh** result);

/* Billboards: icons, sprites and labels, which lie parallel to the picture. A transform moves only their
 * centres. The buffers hold floats or doubles. */

typedef struct raypick_billboards_desc {
    size_t struct_size;
    /* Three numbers for each. */
    raypick_buffer centers;
    size_t count;
    /* Optional: a width and a height for each, in place of `size`. */
    raypick_buffer sizes;
    /* Optional: for each, the point that lies at its centre, from (0, 0) at its top left to (1, 1) at its
     * bottom right. The default is (0.5, 0.5). */
    raypick_buffer anchors;
    /* Optional, and with no buffers of its own. Each billboard shows the whole texture, first row on top. */
    const raypick_alpha_mask* mask;
    /* Optional, for an atlas: for each, u and v at its top left, and then at its bottom right. */
    raypick_buffer uv_rectangles;
    /* The width and the height of all of them. */
    double size[2];
    /* A flag: sizes are in world units, and not in window units. */
    int32_t world_units;
    /* As for a mesh. */
    uint32_t threads;
} raypick_billboards_desc;

RAYPICK_API raypick_status raypick_billboards_create(const raypick_billboards_desc* desc,
                                                     raypick_shape** shape);

/* Gaussian splats. A ray hits them where they become half opaque. One with a number that is not finite keeps
 * its place, but no query finds it. */

typedef struct raypick_splats_desc {
    size_t struct_size;
    /* Three numbers for each. */
    raypick_buffer centers;
    size_t count;
    /* One for each, from 0 to 1: not a logit. */
    raypick_buffer opacities;
    /* Three standard deviations for each, not their logarithms, and a quaternion (x, y, z, w) of any length.
     */
    raypick_buffer scales;
    raypick_buffer rotations;
    /* In place of those two: xx, xy, xz, yy, yz and zz for each. */
    raypick_buffer covariances;
    /* A flag: the quaternions are (w, x, y, z), as in a training file. */
    int32_t w_first;
    /* As for a mesh. */
    uint32_t threads;
    int32_t skip_tree;
    int32_t reserved;
} raypick_splats_desc;

RAYPICK_API raypick_status raypick_splats_create(const raypick_splats_desc* desc, raypick_shape** shape);

/* Scenes. Every edit takes effect at once. */

typedef struct raypick_scene raypick_scene;

/* Names an object in its scene. It is never 0, and never reused. */
typedef uint64_t raypick_object;

RAYPICK_API raypick_status raypick_scene_create(raypick_scene** scene);
/* Null is ignored. */
RAYPICK_API void raypick_scene_destroy(raypick_scene* scene);

/* Adds an object of one part. A null `transform` is the identity. `tag` is your own id, which hits hand back.
 * `object` may be null. */
RAYPICK_API raypick_status raypick_scene_add(raypick_scene* scene, const raypick_shape* shape,
                                             const double* transform, uint64_t tag, raypick_object* object);

/* What a pick, a cone or a visible selection takes where several objects are in reach. */
enum {
    RAYPICK_ROLE_SOLID = 0,   /* hides what is behind it, and wins over volumes and backdrops */
    RAYPICK_ROLE_OVERLAY = 1, /* an icon that is drawn on top: it wins over all else */
    RAYPICK_ROLE_VOLUME = 2,  /* a trigger or a room: it hides nothing, and wins only over backdrops */
    RAYPICK_ROLE_BACKDROP = 3 /* ground or sky: it hides what is behind it, and yields to all else in reach */
};

typedef struct raypick_part {
    size_t struct_size;
    const raypick_shape* shape;
    /* From the shape's space to the object's. All zero is the identity. */
    double transform[16];
    /* A flag: queries pass through it. */
    int32_t unpickable;
    int32_t reserved;
} raypick_part;

typedef struct raypick_object_desc {
    size_t struct_size;
    const raypick_part* parts;
    size_t part_count;
    /* Optional, in UTF-8. Explanations call the object by it. */
    const char* name;
    /* All zero is the identity. */
    double transform[16];
    uint64_t tag;
    /* RAYPICK_ROLE_SOLID and so on. */
    int32_t role;
    /* 0 to 31. */
    uint32_t layer;
    /* A flag. */
    int32_t hidden;
    int32_t reserved;
} raypick_object_desc;

/* `object` may be null. */
RAYPICK_API raypick_status raypick_scene_add_object(raypick_scene* scene, const raypick_object_desc* desc,
                                                    raypick_object* object);
/* Replaces an object, or brings a removed one back under its old id, for undo. */
RAYPICK_API raypick_status raypick_scene_put_object(raypick_scene* scene, raypick_object object,
                                                    const raypick_object_desc* desc);
RAYPICK_API raypick_status raypick_scene_remove(raypick_scene* scene, raypick_object object);

RAYPICK_API raypick_status raypick_scene_set_transform(raypick_scene* scene, raypick_object object,
                                                       const double* transform);
/* `transforms` has 16 floats or doubles for each of `objects`. */
RAYPICK_API raypick_status raypick_scene_set_transforms(raypick_scene* scene, const raypick_object* objects,
                                                        const raypick_buffer* transforms, size_t count);
/* An object starts visible, on layer 0. The layers are 0 to 31. */
RAYPICK_API raypick_status raypick_scene_set_visibility(raypick_scene* scene, raypick_object object,
                                                        int32_t visible, uint32_t layer);
RAYPICK_API raypick_status raypick_scene_set_role(raypick_scene* scene, raypick_object object, int32_t role);

typedef struct raypick_pose {
    size_t struct_size;
    /* 16 floats for each joint, as your vertex shader gets them: its transform times its inverse bind matrix.
     */
    const float* joint_matrices;
    size_t joint_count;
    /* One for each morph target, or none. */
    const float* morph_weights;
    size_t morph_weight_count;
} raypick_pose;

/* Poses each part of this object that has a rig, and no other object. It moves no vertex, so it is cheap
 * enough for every frame. */
RAYPICK_API raypick_status raypick_scene_set_pose(raypick_scene* scene, raypick_object object,
                                                  const raypick_pose* pose);

/* The same for some of its parts, such as those of one skin. A part is named by its place, from 0. */
RAYPICK_API raypick_status raypick_scene_pose_parts(raypick_scene* scene, raypick_object object,
                                                    const uint32_t* parts, size_t count,
                                                    const raypick_pose* pose);

RAYPICK_API raypick_status raypick_scene_set_part_transform(raypick_scene* scene, raypick_object object,
                                                            uint32_t part, const double* transform);
RAYPICK_API raypick_status raypick_scene_set_part_pickable(raypick_scene* scene, raypick_object object,
                                                           uint32_t part, int32_t pickable);
/* The part's pose goes with its old shape. */
RAYPICK_API raypick_status raypick_scene_set_part_shape(raypick_scene* scene, raypick_object object,
                                                        uint32_t part, const raypick_shape* shape);
/* Gives a new handle to the shape as it is now, with its pose and its moved vertices. */
RAYPICK_API raypick_status raypick_scene_get_part_shape(const raypick_scene* scene, raypick_object object,
                                                        uint32_t part, raypick_shape** shape);
/* Moves `count` of a mesh's vertices, as a brush does, at a cost that follows their number. If a handle or
 * another part shares the mesh, it is first copied, so they do not change. */
RAYPICK_API raypick_status raypick_scene_move_vertices(raypick_scene* scene, raypick_object object,
                                                       uint32_t part, const raypick_buffer* indices,
                                                       const raypick_buffer* positions, size_t count);

/* A clipping plane, which cuts away all that is on the side that its normal points to. */
typedef struct raypick_section {
    double point[3];
    double normal[3];
} raypick_section;

/* Replaces all of the scene's sections. */
RAYPICK_API raypick_status raypick_scene_set_sections(raypick_scene* scene, const raypick_section* sections,
                                                      size_t count);

/* A box round an object in world space, or round all of them if `object` is 0. Planes have no bounds. If
 * there is nothing to bound, `min` is above `max`. */
RAYPICK_API raypick_status raypick_scene_get_bounds(const raypick_scene* scene, raypick_object object,
                                                    double min[3], double max[3]);

/* Queries. Their `options` may be null. */

enum {
    RAYPICK_CLIP_OPENGL = 0,   /* depth -1 to 1, y up */
    RAYPICK_CLIP_DIRECT3D = 1, /* depth 0 to 1, y up; also Metal and WebGPU */
    RAYPICK_CLIP_VULKAN = 2    /* depth 0 to 1, y down */
};

/* The matrices that you draw with, and the part of the window that they fill. */
typedef struct raypick_view {
    size_t struct_size;
    double view[16];
    double projection[16];
    /* In window units. */
    double x, y, width, height;
    /* Framebuffer pixels per window unit; 0 means 1. Only a selection of what is visible depends on it. */
    double scale;
    /* RAYPICK_CLIP_OPENGL and so on. */
    int32_t clip;
    /* A flag: the near plane is at depth 1. */
    int32_t reversed_depth;
} raypick_view;

typedef struct raypick_ray {
    size_t struct_size;
    double origin[3];
    /* Of any length. */
    double direction[3];
    /* In world units; 0 means that it has no end. */
    double length;
    /* Hits that are nearer than this are passed over. Distances and `length` still count from the origin. */
    double near_distance;
    /* The surface that the ray starts on. Only `raypick_leave` sets these. */
    raypick_object departed;
    double departure[8];
} raypick_ray;

/* The ray under a cursor, from the near plane to the far plane. The cursor may be outside the viewport. */
RAYPICK_API raypick_status raypick_view_ray(const raypick_view* view, double x, double y, raypick_ray* ray);
/* Where in the window a point is drawn. If it is not in front of the eye, `in_front` and `xy` are 0. */
RAYPICK_API raypick_status raypick_view_project(const raypick_view* view, const double point[3], double xy[2],
                                                int32_t* in_front);

typedef struct raypick_options {
    size_t struct_size;
    /* For a pick: also reach lines, points and surfaces within this many window units. */
    double radius;
    /* Bit n leaves out layer n. */
    uint32_t excluded_layers;
    /* A flag: ignore triangles that are seen from behind. */
    int32_t cull_back;
    /* A flag: the same, except on double-sided meshes. `cull_back` overrides it. */
    int32_t cull_by_material;
    /* A flag: also hit what alpha masks cut out. */
    int32_t ignore_alpha;
    /* A flag, for a pick with a radius: prefer a vertex, and then an edge, that no surface hides. */
    int32_t snap;
    /* Bit n leaves out role n: `1 << RAYPICK_ROLE_VOLUME` lets a line of sight pass through triggers. */
    uint32_t excluded_roles;
    /* Objects to leave out, such as the one being dragged. They hide nothing either. */
    const raypick_object* excluded;
    size_t excluded_count;
    /* For a cast or a cone: the view that billboards face. With none, it passes them by. */
    const raypick_view* view;
} raypick_options;

enum { RAYPICK_ELEMENT_FACE = 0, RAYPICK_ELEMENT_EDGE = 1, RAYPICK_ELEMENT_VERTEX = 2 };

typedef struct raypick_hit {
    size_t struct_size;
    /* 0 for a miss, which has nothing else. */
    raypick_object object;
    uint64_t tag;
    /* From the ray's start, which for a pick is on the near plane. */
    double distance;
    /* In world space. The normal is a unit vector, by counter-clockwise winding; lines and points have none.
     */
    double point[3];
    double normal[3];
    /* The weights of `corners`. */
    double barycentric[3];
    /* On a mesh with UVs, or from the top left of a billboard; or else zero. */
    double uv[2];
    uint32_t triangle;
    /* The triangle's vertex numbers. */
    uint32_t corners[3];
    /* The joint with the greatest weight here, or -1. */
    int32_t joint;
    /* A flag: the ray came from the side that the normal points to. */
    int32_t front;
    /* Its place in the object's parts. */
    uint32_t part;
    /* What `point` lies on: RAYPICK_ELEMENT_FACE and so on. */
    int32_t element;
    /* The mesh's polygon, or its triangle if it has none. It is -1 where `triangle`, `corners` and
     * `barycentric` do not apply. */
    int64_t face;
    /* The number of the vertex or point that was reached, of the segment of lines, of the billboard and of
     * the splat; or -1. */
    int64_t vertex;
    int64_t segment;
    int64_t billboard;
    int64_t splat;
    /* On an edge: its ends, in world space. */
    double edge_start[3];
    double edge_end[3];
} raypick_hit;

/* What a click at the cursor takes. */
RAYPICK_API raypick_status raypick_pick(const raypick_scene* scene, const raypick_view* view, double x,
                                        double y, const raypick_options* options, raypick_hit* hit);
/* All that is under the cursor, nearest first. A radius adds one hit for each other part in reach. */
RAYPICK_API raypick_status raypick_pick_all(const raypick_scene* scene, const raypick_view* view, double x,
                                            double y, const raypick_options* options, raypick_hit* hits,
                                            size_t capacity, size_t* count);

/* For a controller or a gaze: what a pick with a radius would take, with the angle from the ray for the
 * radius and the ray's origin for the eye. `degrees` is at least 0 and under 90. */
RAYPICK_API raypick_status raypick_pick_cone(const raypick_scene* scene, const raypick_ray* ray,
                                             double degrees, const raypick_options* options,
                                             raypick_hit* hit);
RAYPICK_API raypick_status raypick_pick_cone_all(const raypick_scene* scene, const raypick_ray* ray,
                                                 double degrees, const raypick_options* options,
                                                 raypick_hit* hits, size_t capacity, size_t* count);

/* The nearest hit along a ray. */
RAYPICK_API raypick_status raypick_cast(const raypick_scene* scene, const raypick_ray* ray,
                                        const raypick_options* options, raypick_hit* hit);
/* Whichever hit is found first, for when it only matters whether anything is in the way. */
RAYPICK_API raypick_status raypick_cast_any(const raypick_scene* scene, const raypick_ray* ray,
                                            const raypick_options* options, raypick_hit* hit);
/* Each crossing once, nearest first. */
RAYPICK_API raypick_status raypick_cast_all(const raypick_scene* scene, const raypick_ray* ray,
                                            const raypick_options* options, raypick_hit* hits,
                                            size_t capacity, size_t* count);

/* Makes an endless ray from a hit, which does not meet the hit's surface again where it starts. You may then
 * set its `length`. */
RAYPICK_API raypick_status raypick_leave(const raypick_scene* scene, const raypick_hit* hit,
                                         const double direction[3], raypick_ray* ray);

/* What a sphere touches first as its centre follows the ray. The distance is how far the centre gets. */
RAYPICK_API raypick_status raypick_sweep(const raypick_scene* scene, const raypick_ray* ray, double radius,
                                         const raypick_options* options, raypick_hit* hit);
/* The nearest point of a surface, line or point that is no further than `within`, which may be infinite. */
RAYPICK_API raypick_status raypick_nearest(const raypick_scene* scene, const double point[3], double within,
                                           const raypick_options* options, raypick_hit* hit);

/* Whether any sphere, box or closed mesh holds a point. A point on the surface is inside. */
RAYPICK_API raypick_status raypick_contains(const raypick_scene* scene, const double point[3],
                                            const raypick_options* options, int32_t* inside);
/* The distance to the nearest point, which is negative inside, and infinite if there is none. */
RAYPICK_API raypick_status raypick_signed_distance(const raypick_scene* scene, const double point[3],
                                                   const raypick_options* options, double* distance);

/* Batches. Each gives what the single query would for each ray or point, in their order, so an array of
 * results needs room for `count`. The buffers hold floats or doubles. Up to `threads` threads work; with 0 or
 * 1, none is started. */

typedef struct raypick_rays {
    size_t struct_size;
    size_t count;
    /* Three numbers for each ray. */
    raypick_buffer origins;
    raypick_buffer directions;
    /* Optional: one number for each ray. Here a length of 0 is no length, and infinity is endless. */
    raypick_buffer lengths;
    raypick_buffer near_distances;
    /* Flags: the first origin, or the first direction, serves for all. */
    int32_t one_origin;
    int32_t one_direction;
} raypick_rays;

RAYPICK_API raypick_status raypick_cast_batch(const raypick_scene* scene, const raypick_rays* rays,
                                              uint32_t threads, const raypick_options* options,
                                              raypick_hit* hits);
/* Writes 1 for each ray that hits anything, and else 0. */
RAYPICK_API raypick_status raypick_cast_any_batch(const raypick_scene* scene, const raypick_rays* rays,
                                                  uint32_t threads, const raypick_options* options,
                                                  uint8_t* blocked);
/* The hits of all the rays go in one list. `hit_counts` gets how many each ray has, whatever the capacity. */
RAYPICK_API raypick_status raypick_cast_all_batch(const raypick_scene* scene, const raypick_rays* rays,
                                                  uint32_t threads, const raypick_options* options,
                                                  size_t* hit_counts, raypick_hit* hits, size_t capacity,
                                                  size_t* count);
RAYPICK_API raypick_status raypick_nearest_batch(const raypick_scene* scene, const raypick_buffer* points,
                                                 size_t count, double within, uint32_t threads,
                                                 const raypick_options* options, raypick_hit* hits);
RAYPICK_API raypick_status raypick_contains_batch(const raypick_scene* scene, const raypick_buffer* points,
                                                  size_t count, uint32_t threads,
                                                  const raypick_options* options, uint8_t* inside);
RAYPICK_API raypick_status raypick_signed_distance_batch(const raypick_scene* scene,
                                                         const raypick_buffer* points, size_t count,
                                                         uint32_t threads, const raypick_options* options,
                                                         double* distances);

/* Selection. Entries come in the scene's order. */

typedef struct raypick_region {
    size_t struct_size;
    /* x and y for each. Two are opposite corners of a rectangle; more are a lasso. */
    const double* points;
    size_t point_count;
    /* Flags: only what is wholly in it; only what is seen in it; an entry for each face. */
    int32_t inside;
    int32_t visible;
    int32_t triangles;
    int32_t reserved;
} raypick_region;

typedef struct raypick_selected {
    raypick_object object;
    uint64_t tag;
    /* As `face` below. */
    int64_t triangle;
} raypick_selected;

typedef struct raypick_selected_part {
    raypick_object object;
    uint64_t tag;
    /* The polygon, segment, point, billboard or splat, if faces were asked for and the shape has them; or
     * else -1. */
    int64_t face;
    /* -1 if whole objects were asked for. */
    int64_t part;
} raypick_selected_part;

/* The objects in a region. */
RAYPICK_API raypick_status raypick_select(const raypick_scene* scene, const raypick_view* view,
                                          const raypick_region* region, const raypick_options* options,
                                          raypick_selected* selected, size_t capacity, size_t* count);
/* The same, but each part is judged and listed by itself. */
RAYPICK_API raypick_status raypick_select_parts(const raypick_scene* scene, const raypick_view* view,
                                                const raypick_region* region, const raypick_options* options,
                                                raypick_selected_part* selected, size_t capacity,
                                                size_t* count);

/* What there is an entry for. */
enum { RAYPICK_LEVEL_OBJECTS = 0, RAYPICK_LEVEL_PARTS = 1, RAYPICK_LEVEL_FACES = 2 };

/* What has a surface, line or point in a solid sphere, or in a box along the world's axes. */
RAYPICK_API raypick_status raypick_overlap_sphere(const raypick_scene* scene, const double center[3],
                                                  double radius, int32_t level,
                                                  const raypick_options* options,
                                                  raypick_selected_part* selected, size_t capacity,
                                                  size_t* count);
RAYPICK_API raypick_status raypick_overlap_box(const raypick_scene* scene, const double min[3],
                                               const double max[3], int32_t level,
                                               const raypick_options* options,
                                               raypick_selected_part* selected, size_t capacity,
                                               size_t* count);

/* The objects that hold a point, as `raypick_contains` judges it. */
RAYPICK_API raypick_status raypick_containing(const raypick_scene* scene, const double point[3],
                                              const raypick_options* options, raypick_selected_part* selected,
                                              size_t capacity, size_t* count);

/* Explanations */

typedef struct raypick_explanation {
    size_t struct_size;
    /* "hit", or a reason from the manual, such as "passes_by" or "occluded". */
    char reason[32];
    /* For people: "passes 3.2 px to its left". The wording may change. */
    char text[256];
    /* For "occluded": what was hit instead. */
    raypick_object by;
    /* How far off it was, in world units and in window units, or -1 where that has no meaning. */
    double gap;
    double screen_gap;
    /* The same as an angle, for a cone. */
    double gap_degrees;
} raypick_explanation;

/* Why an object is not what that pick, cast or cone hits. */
RAYPICK_API raypick_status raypick_explain_pick(const raypick_scene* scene, const raypick_view* view,
                                                double x, double y, raypick_object object,
                                                const raypick_options* options,
                                                raypick_explanation* explanation);
RAYPICK_API raypick_status raypick_explain_cast(const raypick_scene* scene, const raypick_ray* ray,
                                                raypick_object object, const raypick_options* options,
                                                raypick_explanation* explanation);
RAYPICK_API raypick_status raypick_explain_cone(const raypick_scene* scene, const raypick_ray* ray,
                                                double degrees, raypick_object object,
                                                const raypick_options* options,
                                                raypick_explanation* explanation);

#ifdef __cplusplus
}
#endif

#endif
