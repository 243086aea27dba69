#include "embree_peer.hpp"
#include "measures.hpp"
#include "subject.hpp"

#include <raypick/picking/cast.hpp>

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/intersect.hpp>

namespace raypick::bench {
namespace {

constexpr std::size_t timed_rays = 100'000;
constexpr std::size_t leak_rays = 1'000'000;

bool agree(const std::optional<SceneHit>& ours, const std::optional<EmbreeHit>& theirs) {
    if (!ours || !theirs)
        return !ours && !theirs;
    // Coincident triangles are a tie, which Embree settles by its order of traversal.
    return ours->triangle->index == theirs->triangle ||
           std::abs(ours->distance - theirs->distance) < 1e-5 * ours->distance;
}

Race race_rays(const Scene& scene, const EmbreeScene& peer, const std::vector<Ray>& rays) {
    std::vector<RTCRay> their_rays(rays.size());
    std::ranges::transform(rays, their_rays.begin(), to_embree);
    const QueryOptions options;
    const auto ours = [&] {
        return std::ranges::count_if(rays,
                                     [&](const Ray& ray) { return cast(scene, ray, options).has_value(); });
    };
    const auto theirs = [&] {
        return std::ranges::count_if(their_rays,
                                     [&](const RTCRay& ray) { return embree_cast(peer, ray).has_value(); });
    };
    const auto count = static_cast<double>(rays.size());
    return race(
        21, [&] { return seconds_of(ours) / count; }, [&] { return seconds_of(theirs) / count; });
}

std::optional<Leaks> count_leaks(const Scene& scene, const EmbreeScene& peer) {
    Leaks leaks;
    for (const Ray& ray : rays_from_inside(scene, leak_rays)) {
        ++leaks.rays;
        leaks.ours += cast(scene, ray) ? 0 : 1;
        leaks.embree += embree_cast(peer, to_embree(ray)) ? 0 : 1;
    }
    return leaks.rays > 0 ? std::optional{leaks} : std::nullopt;
}

double seconds_per_glm_loop(const Mesh& mesh) {
    const std::span<const Vec3f> positions = mesh.positions();
    const std::span<const std::uint32_t> indices = mesh.indices();
    std::vector<double> times;
    for (const Ray& ray : camera_rays(*mesh.bounds(), 8))
        times.push_back(seconds_of([&] {
            const glm::vec3 origin{ray.origin};
            const glm::vec3 direction{ray.direction};
            volatile float nearest = std::numeric_limits<float>::max(); // so that the loop is not dropped
            glm::vec2 weights;
            float distance = 0;
            for (std::size_t i = 0; i < indices.size(); i += 3)
                if (glm::intersectRayTriangle(origin, direction, positions[indices[i]],
                                              positions[indices[i + 1]], positions[indices[i + 2]], weights,
                                              distance) &&
                    distance < nearest)
                    nearest = distance;
            return nearest;
        }));
    return median_of(times);
}

} // namespace

RayFigures measure_rays(const Mesh& mesh, unsigned threads) {
    const Mesh with_tree = mesh.with_tree({.threads = threads});
    Scene scene;
    scene.add(with_tree, instance_transform());
    const Embree embree{mesh, threads};
    const EmbreeScene triangles = embree.build(EmbreeBuild::robust);
    const EmbreeScene peer = embree.instance_of(triangles, instance_transform());
    const std::vector<Ray> rays = camera_rays(*scene.bounds(), timed_rays);

    RayFigures figures{
        .time = race_rays(scene, peer, rays), .rays = rays.size(), .leaks = count_leaks(scene, peer)};
    for (const Ray& ray : rays) {
        const std::optional<SceneHit> hit = cast(scene, ray);
        figures.hits += hit ? 1 : 0;
        figures.disagreements += agree(hit, embree_cast(peer, to_embree(ray))) ? 0 : 1;
    }
    figures.loop_speedup = seconds_per_glm_loop(mesh) / figures.time.ours;
    figures.bytes_per_triangle =
        static_cast<double>(with_tree.tree_bytes()) / static_cast<double>(mesh.triangle_count());
    return figures;
}

} // namespace raypick::bench
