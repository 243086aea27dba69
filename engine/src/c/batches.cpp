// Many rays or points in one call.
#include "c/values.hpp"
#include "geometry/math.hpp"

#include <raypick/picking/batch.hpp>

namespace raypick::c {
namespace {

/// The engine would answer a row that is not finite with a miss. Here it is refused, as a single query's is.
Vec3s vectors_from(const raypick_buffer& buffer, std::size_t count, const char* name) {
    const Vec3s vectors = rows_from<3>(buffer, count, name);
    for (std::size_t i = 0; i < count; ++i)
        if (!detail::is_finite(Xyz{vectors[i]}.vec()))
            throw Error{std::string{name} + "[" + std::to_string(i) + "] must be finite"};
    return vectors;
}

Distances distances_from(const raypick_buffer& buffer, std::size_t count, const char* name,
                         double otherwise) {
    if (buffer.data == nullptr)
        return otherwise;
    const Distances distances = rows_from<1>(buffer, count, name);
    for (std::size_t i = 0; i < count; ++i)
        if (!(distances[i][0] >= 0))
            throw Error{std::string{name} + "[" + std::to_string(i) + "] must be 0 or more"};
    return distances;
}

/// It keeps `count` rows when they are all the first, since the engine sizes a batch by its arrays.
Vec3s repeated(const raypick_buffer& buffer, std::size_t count, const char* name) {
    vectors_from(buffer, std::min<std::size_t>(checked_count(count, "count"), 1), name);
    return buffer.type == RAYPICK_FLOAT64 ? Vec3s(static_cast<const double*>(buffer.data), count, 0)
                                          : Vec3s(static_cast<const float*>(buffer.data), count, 0);
}

Rays rays_from(const raypick_rays* given) {
    const raypick_rays rays = input(given, "rays");
    return {(rays.one_origin != 0 ? repeated : vectors_from)(rays.origins, rays.count, "origins"),
            (rays.one_direction != 0 ? repeated : vectors_from)(rays.directions, rays.count, "directions"),
            distances_from(rays.lengths, rays.count, "lengths", Ray::endless),
            distances_from(rays.near_distances, rays.count, "near_distances", 0)};
}

Vec3s points_from(const raypick_buffer* points, std::size_t count) {
    return vectors_from(required(points, "points"), count, "points");
}

HitReceiver receiver_for(raypick_hit* hits, std::size_t count) {
    return [room = Output{hits, "hits", count}](std::size_t number, const std::optional<SceneHit>& hit) {
        room.write(hit_to_c(hit), number);
    };
}

template <typename Batch>
raypick_status run_batch(const raypick_scene* scene, std::uint32_t threads, const raypick_options* options,
                         const Batch& batch) {
    return guarded([&] {
        batch(required(scene, "scene").scene, BatchOptions{Options{options}, threads_from(threads)});
    });
}

} // namespace
} // namespace raypick::c

using namespace raypick;
using namespace raypick::c;

raypick_status raypick_cast_batch(const raypick_scene* scene, const raypick_rays* rays, uint32_t threads,
                                  const raypick_options* options, raypick_hit* hits) {
    return run_batch(scene, threads, options, [&](const Scene& in, const BatchOptions& how) {
        const Rays all = rays_from(rays);
        cast_batch(in, all, how, receiver_for(hits, all.size()));
    });
}

raypick_status raypick_cast_any_batch(const raypick_scene* scene, const raypick_rays* rays, uint32_t threads,
                                      const raypick_options* options, uint8_t* blocked) {
    return run_batch(scene, threads, options, [&](const Scene& in, const BatchOptions& how) {
        const Rays all = rays_from(rays);
        const std::span<std::uint8_t> room = array_of(blocked, all.size(), "blocked");
        std::ranges::copy(cast_any_batch(in, all, how), room.begin());
    });
}

raypick_status raypick_cast_all_batch(const raypick_scene* scene, const raypick_rays* rays, uint32_t threads,
                                      const raypick_options* options, size_t* hit_counts, raypick_hit* hits,
                                      size_t capacity, size_t* count) {
    return run_batch(scene, threads, options, [&](const Scene& in, const BatchOptions& how) {
        const Rays all = rays_from(rays);
        const std::span<std::size_t> counts = array_of(hit_counts, all.size(), "hit_counts");
        const Output room{hits, "hits", capacity};
        std::size_t& total = required(count, "count");
        total = 0;
        cast_all_batch(in, all, how, [&](std::size_t ray, std::span<const SceneHit> found) {
            counts[ray] = found.size();
            for (std::size_t i = 0; i < found.size() && total + i < capacity; ++i)
                room.write(hit_to_c(found[i]), total + i);
            total += found.size();
        });
    });
}

raypick_status raypick_nearest_batch(const raypick_scene* scene, const raypick_buffer* points, size_t count,
                                     double within, uint32_t threads, const raypick_options* options,
                                     raypick_hit* hits) {
    return run_batch(scene, threads, options, [&](const Scene& in, const BatchOptions& how) {
        nearest_batch(in, points_from(points, count), reach_from(within), how, receiver_for(hits, count));
    });
}

raypick_status raypick_contains_batch(const raypick_scene* scene, const raypick_buffer* points, size_t count,
                                      uint32_t threads, const raypick_options* options, uint8_t* inside) {
    return run_batch(scene, threads, options, [&](const Scene& in, const BatchOptions& how) {
        const std::span<std::uint8_t> room = array_of(inside, count, "inside");
        std::ranges::copy(contains_batch(in, points_from(points, count), how), room.begin());
    });
}

raypick_status raypick_signed_distance_batch(const raypick_scene* scene, const raypick_buffer* points,
                                             size_t count, uint32_t threads, const raypick_options* options,
                                             double* distances) {
    return run_batch(scene, threads, options, [&](const Scene& in, const BatchOptions& how) {
        const std::span<double> room = array_of(distances, count, "distances");
        std::ranges::copy(signed_distance_batch(in, points_from(points, count), how), room.begin());
    });
}
