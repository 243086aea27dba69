#include "embree_peer.hpp"
#include "measures.hpp"
#include "subject.hpp"

#include <raypick/picking/cast.hpp>

namespace raypick::bench {
namespace {

int rounds_for(const Mesh& mesh) {
    return mesh.triangle_count() > 3'000'000 ? 3 : mesh.triangle_count() > 300'000 ? 7 : 21;
}

} // namespace

Race measure_build(const Mesh& mesh, unsigned threads) {
    const Embree embree{mesh, threads};
    return race(
        rounds_for(mesh), [&] { return seconds_of([&] { return mesh.with_tree({.threads = threads}); }); },
        [&] { return seconds_of([&] { return embree.build(EmbreeBuild::robust); }); });
}

Race measure_first_pick(const Mesh& mesh) {
    const Embree embree{mesh, 1};
    const std::vector<Ray> rays = camera_rays(*mesh.bounds(), 32);
    std::size_t round = 0;
    const auto ours = [&] {
        std::vector<Vec3f> positions{mesh.positions().begin(), mesh.positions().end()};
        std::vector<std::uint32_t> indices{mesh.indices().begin(), mesh.indices().end()};
        ++round;
        return seconds_of([&] {
            Scene scene;
            scene.add(Mesh{std::move(positions), std::move(indices), {Tree::skip}});
            const bool hit = cast(scene, rays.at(round)).has_value();
            return std::pair{std::move(scene), hit};
        });
    };
    const auto theirs = [&] {
        return seconds_of([&] {
            EmbreeScene scene = embree.build(EmbreeBuild::fastest);
            const bool hit = embree_cast(scene, to_embree(rays.at(round))).has_value();
            return std::pair{std::move(scene), hit};
        });
    };
    return race(rounds_for(mesh), ours, theirs);
}

} // namespace raypick::bench
