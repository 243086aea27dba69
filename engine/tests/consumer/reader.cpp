// raypick::io beside a viewer's own float build of tinyobjloader, which must not stand in for ours.

#include <raypick/io.hpp>
#include <raypick/raypick.hpp>

#if __has_include(<tiny_obj_loader.h>)
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>
#endif

#include <fstream>

int main() {
    std::ofstream{"triangle.obj"} << "v -1 -1 2\nv 3 -1 2\nv -1 3 2\nf 1 2 3\n";
    const auto loaded = raypick::io::load_scene("triangle.obj");
    const auto hit = raypick::cast(loaded.scene, raypick::Ray{{0, 0, 5}, {0, 0, -1}});
    return hit && hit->distance == 3 ? 0 : 1;
}
