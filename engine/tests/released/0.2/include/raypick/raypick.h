/* raypick's C interface, in the shared library raypick::c. It is C99, and may be included from any C++.
 *
 * A struct that starts with `struct_size` may gain members at its end. Fill it with zeros, set `struct_size`
 * to its `sizeof`, and then set what you need: zero is each member's default. That holds for results too.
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

/* Meshes */

enum { RAYPICK_FLOAT32 = 1, RAYPICK_FLOAT64 = 2, RAYPICK_UINT8 = 3, RAYPICK_UINT16 = 4, RAYPICK_UINT32 = 5 };

/* One attribute in your own memory, which may be interleaved with others. Null data means there is none. */
typedef struct raypick_buffer {
    const void* data;
    /* Of each number: RAYPICK_FLOAT32 and so on. */
    int32_t type;
    /* Bytes from one element to the next, or 0 if they are packed. */
    uint32_t stride;
} raypick_buffer;

typedef struct raypick_mesh_desc {
    size_t struct_size;
    /* Three floats or doubles to a vertex. */
    raypick_buffer positions;
    size_t vertex_count;
    /* Three integers to a triangle. With none, each three vertices are a triangle. */
    raypick_buffer indices;
    size_t index_count;
    /* Optional: two floats or doubles to a vertex. */
    raypick_buffer uvs;
    /* Optional: `joints_per_vertex` integers, and as many weights, which are scaled to sum to one. */
    raypick_buffer joints;
    raypick_buffer weights;
    size_t joints_per_vertex;
    /* Optional: each has an offset, of three floats or doubles, for every vertex. */
    const raypick_buffer* morph_targets;
    size_t morph_target_count;
    /* How many threads may build the BVH. With 0 or 1, none is started. */
    size_t threads;
} raypick_mesh_desc;

/* Immutable triangles with their BVH. Any number of objects, in any scenes, can share one. */
typedef struct raypick_mesh raypick_mesh;

/* Copies and checks the buffers. */
RAYPICK_API raypick_status raypick_mesh_create(const raypick_mesh_desc* desc, raypick_mesh** mesh);
/* Objects that use the mesh keep it alive. Null is ignored. */
RAYPICK_API void raypick_mesh_destroy(raypick_mesh* mesh);

/* Scenes. Every edit takes effect at once. */

typedef struct raypick_scene raypick_scene;

/* Names an object in its scene. It is never 0, and never reused. */
typedef uint64_t raypick_object;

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

RAYPICK_API raypick_status raypick_scene_create(raypick_scene** scene);
/* Null is ignored. */
RAYPICK_API void raypick_scene_destroy(raypick_scene* scene);

/* A null `transform` is the identity. `tag` is your own id, which hits hand back. `object` may be null. */
RAYPICK_API raypick_status raypick_scene_add(raypick_scene* scene, const raypick_mesh* mesh,
                                             const double* transform, uint64_t tag, raypick_object* object);
RAYPICK_API raypick_status raypick_scene_remove(raypick_scene* scene, raypick_object object);
RAYPICK_API raypick_status raypick_scene_set_transform(raypick_scene* scene, raypick_object object,
                                                       const double* transform);
/* An object starts visible, on layer 0. The layers are 0 to 31. */
RAYPICK_API raypick_status raypick_scene_set_visibility(raypick_scene* scene, raypick_object object,
                                                        int32_t visible, uint32_t layer);
/* Poses this object alone. It moves no vertex, so it is cheap enough for every frame. */
RAYPICK_API raypick_status raypick_scene_set_pose(raypick_scene* scene, raypick_object object,
                                                  const raypick_pose* pose);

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
} raypick_ray;

typedef struct raypick_options {
    size_t struct_size;
    /* For a pick that would miss: take the nearest surface within this many window units. */
    double radius;
    /* Bit n leaves out layer n. */
    uint32_t excluded_layers;
    /* A flag: ignore triangles that are seen from behind. */
    int32_t cull_back;
} raypick_options;

typedef struct raypick_hit {
    size_t struct_size;
    /* 0 for a miss, which has nothing else. */
    raypick_object object;
    uint64_t tag;
    /* From the ray's start, which for a pick is on the near plane. */
    double distance;
    /* In world space. The normal is a unit vector, by counter-clockwise winding. */
    double point[3];
    double normal[3];
    /* The weights of `corners`. */
    double barycentric[3];
    /* Zero on a mesh with no UVs. */
    double uv[2];
    uint32_t triangle;
    /* The triangle's vertex numbers. */
    uint32_t corners[3];
    /* The joint with the greatest weight here, or -1. */
    int32_t joint;
    /* A flag: the ray came from the side that the normal points to. */
    int32_t front;
} raypick_hit;

/* The nearest hit under the cursor. */
RAYPICK_API raypick_status raypick_pick(const raypick_scene* scene, const raypick_view* view, double x,
                                        double y, const raypick_options* options, raypick_hit* hit);
/* The nearest hit along a ray. */
RAYPICK_API raypick_status raypick_cast(const raypick_scene* scene, const raypick_ray* ray,
                                        const raypick_options* options, raypick_hit* hit);

typedef struct raypick_region {
    size_t struct_size;
    /* x and y for each. Two are opposite corners of a rectangle; more are a lasso. */
    const double* points;
    size_t point_count;
    /* Flags: only what is wholly in it; only what is seen in it; an entry for each triangle. */
    int32_t inside;
    int32_t visible;
    int32_t triangles;
    int32_t reserved;
} raypick_region;

typedef struct raypick_selected {
    raypick_object object;
    uint64_t tag;
    /* -1 unless triangles were asked for. */
    int64_t triangle;
} raypick_selected;

/* Writes the first `capacity` entries, in the scene's order, and sets `count` to how many there are in all.
 * With no capacity, `selected` may be null. */
RAYPICK_API raypick_status raypick_select(const raypick_scene* scene, const raypick_view* view,
                                          const raypick_region* region, const raypick_options* options,
                                          raypick_selected* selected, size_t capacity, size_t* count);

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
} raypick_explanation;

/* Why an object is not what that pick, or that cast, hits. */
RAYPICK_API raypick_status raypick_explain_pick(const raypick_scene* scene, const raypick_view* view,
                                                double x, double y, raypick_object object,
                                                const raypick_options* options,
                                                raypick_explanation* explanation);
RAYPICK_API raypick_status raypick_explain_cast(const raypick_scene* scene, const raypick_ray* ray,
                                                raypick_object object, const raypick_options* options,
                                                raypick_explanation* explanation);

#ifdef __cplusplus
}
#endif

#endif
