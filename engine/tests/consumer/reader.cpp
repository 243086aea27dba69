#include <raypick/io.hpp>
#include <raypick/raypick.hpp>

#include <fstream>

int main() {
    std::ofstream{"triangle.obj"} << "v -1 -1 2\nv 3 -1 2\nv -1 3 2\nf 1 2 3\n";
    const auto loaded = raypick::io::load_scene("triangle.obj");
    const auto hit = raypick::cast(loaded.scene, raypick::Ray{{0, 0, 5}, {0, 0, -1}});
    return hit && hit->distance == 3 ? 0 : 1;
}
