// A C++17 program with no exceptions lives through an error that the engine throws, and goes on.
#include <raypick/raypick.h>

#include <cmath>
#include <cstring>

int main() {
    float positions[] = {0, 0, 0, 1, 0, 0, 0, NAN, 0};
    raypick_mesh_desc desc{};
    desc.struct_size = sizeof desc;
    desc.positions = {positions, RAYPICK_FLOAT32, 0};
    desc.vertex_count = 3;
    raypick_mesh* mesh = nullptr;
    if (raypick_mesh_create(&desc, &mesh) != RAYPICK_BAD_DATA ||
        !std::strstr(raypick_error_message(), "finite"))
        return 1;

    positions[7] = 1;
    raypick_scene* scene = nullptr;
    raypick_ray ray{};
    ray.struct_size = sizeof ray;
    ray.origin[0] = ray.origin[1] = 0.25;
    ray.origin[2] = 5;
    ray.direction[2] = -1;
    raypick_hit hit{};
    hit.struct_size = sizeof hit;
    const bool failed = raypick_mesh_create(&desc, &mesh) || raypick_scene_create(&scene) ||
                        raypick_scene_add(scene, mesh, nullptr, 0, nullptr) ||
                        raypick_cast(scene, &ray, nullptr, &hit);
    raypick_mesh_destroy(mesh);
    raypick_scene_destroy(scene);
    return failed || hit.distance != 5 ? 1 : 0;
}
