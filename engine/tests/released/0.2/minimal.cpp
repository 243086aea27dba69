#include <iostream>
#include <raypick/raypick.hpp>

int main() {
    raypick::Scene scene;
    const auto ball = scene.add(raypick::Sphere{{0, 0, 0}, 1});
    const raypick::View view{raypick::LookAt{{0, 0, 5}, {0, 0, 0}}, {.size = {800, 600}}};
    if (const auto hit = raypick::pick(scene, view, {400, 300}))
        std::cout << "hit at z = " << hit->point.z << '\n';
    std::cout << raypick::explain(scene, view, {551, 300}, ball) << '\n';
}
