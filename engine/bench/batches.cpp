// A batch of rays against a loop of single casts that keeps as much of each hit.
#include "measures.hpp"

#include <raypick/raypick.hpp>

namespace raypick::bench {

void measure_batches(const Subject& subject, Figures& figures) {
    Scene scene;
    scene.add(subject.mesh.with_tree({.threads = subject.threads}));
    std::vector<Vec3> origins;
    std::vector<Vec3> directions;
    for (const Ray& ray : camera_rays(scene.bounds().value(), 200'000)) {
        origins.push_back(ray.origin);
        directions.push_back(ray.direction);
    }
    const auto in_a_loop = [&] {
        std::vector<std::optional<BatchHit>> hits(origins.size());
        for (std::size_t n = 0; n < hits.size(); ++n)
            if (const std::optional<SceneHit> hit = cast(scene, {origins[n], directions[n]})) {
                const TriangleHit triangle = hit->triangle.value_or(TriangleHit{});
                hits[n] = BatchHit{hit->distance, hit->object,    hit->part,
                                   triangle.face, triangle.index, hit->front};
            }
        return hits;
    };
    const auto race_on = [&](unsigned threads) {
        const auto in_a_batch = [&] {
            return cast_batch(scene, {origins, directions}, {.threads = threads});
        };
        if (in_a_batch() != in_a_loop())
            throw Error{"a batch's hits are not those of single casts"};
        return race(9, [&] { return seconds_of(in_a_batch); }, [&] { return seconds_of(in_a_loop); });
    };
    const Race alone = race_on(1);
    const Race shared = race_on(subject.threads);
    const double nanoseconds = 1e9 / static_cast<double>(origins.size());
    fmt::print("batch        {:9.0f} ns   a ray; {:.2f} of a loop's time, and {:.2f} on {} threads\n",
               nanoseconds * alone.ours, alone.ratio, shared.ratio, subject.threads);
    figures["batch_ratio"] = alone.ratio;
    figures["batch_threads_speedup"] = 1 / shared.ratio;
}

} // namespace raypick::bench
