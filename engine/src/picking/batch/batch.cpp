// A batch is a loop over the single query, unless its rays can go through the scene in streams.
#include <raypick/picking/batch.hpp>

#include "picking/batch/ray_stream.hpp"
#include "picking/batch/runs.hpp"
#include "picking/snap/radius_search.hpp"

#include <raypick/error.hpp>
#include <raypick/picking/cast.hpp>
#include <raypick/picking/contains.hpp>
#include <raypick/picking/nearby.hpp>
#include <raypick/picking/pick.hpp>

#include <algorithm>
#include <string>

namespace raypick {

using namespace detail;

namespace {

struct NamedSize {
    const char* name;
    std::size_t rows;
};

/// The number of rows of those arrays that do not have just one. Throws `Error` if they differ.
std::size_t broadcast_size(std::initializer_list<NamedSize> arrays) {
    NamedSize common{"", 1};
    for (const NamedSize& array : arrays) {
        if (common.rows == 1)
            common = array;
        else if (array.rows != 1 && array.rows != common.rows)
            throw Error{"a batch has " + std::to_string(common.rows) + " " + common.name + " but " +
                        std::to_string(array.rows) + " " + array.name +
                        "; give as many of each, or one for all"};
    }
    return common.rows;
}

std::size_t nearest_batch_size(const Vec3s& points, const Distances& within) {
    return broadcast_size({{"points", points.size()}, {"distances", within.size()}});
}

void check_receiver(const auto& receive) {
    if (!receive)
        throw Error{"a batch's receiver is an empty function"};
}

BatchHit to_batch_hit(const SceneHit& hit) {
    return {hit.distance,
            hit.object,
            hit.part,
            hit.triangle ? hit.triangle->face : hit.splat.value_or(0),
            hit.triangle ? hit.triangle->index : 0,
            hit.front};
}

std::optional<BatchHit> to_batch_hit(const std::optional<SceneHit>& hit) {
    return hit ? std::optional{to_batch_hit(*hit)} : std::nullopt;
}

void stop_if_cancelled(const BatchOptions& options) {
    if (options.is_cancelled && options.is_cancelled())
        throw Error{"the batch was cancelled"};
}

template <typename Query>
void for_each_in_batch(std::size_t count, const BatchOptions& options, const Query& query) {
    for_each_batch_run(count, options.threads, [&](std::size_t first, std::size_t end) {
        for (std::size_t number = first; number < end; ++number) {
            stop_if_cancelled(options);
            query(number);
        }
    });
}

template <typename Answer, typename Query>
std::vector<Answer> answers_of(std::size_t count, const BatchOptions& options, const Query& query) {
    std::vector<Answer> answers(count);
    for_each_in_batch(count, options, [&](std::size_t number) { answers[number] = query(number); });
    return answers;
}

void cast_in_streams(const Scene& scene, std::span<const Instance* const> parts, const Rays& rays,
                     const BatchOptions& options, const HitReceiver& receive) {
    static_assert(batch_run_length <= stream_size);
    for_each_batch_run(rays.size(), options.threads, [&](std::size_t first, std::size_t end) {
        stop_if_cancelled(options);
        cast_stream({scene, options.filters, parts, rays, receive}, first, end);
    });
}

} // namespace

void detail::refuse_null_array() {
    throw Error{"a batch's array is null, but has rows"};
}

Rays::Rays(const Vec3s& origins, const Vec3s& directions, const Distances& lengths,
           const Distances& near_distances)
    : origins_{origins}, directions_{directions}, lengths_{lengths}, near_distances_{near_distances},
      size_{broadcast_size({{"origins", origins.size()},
                            {"directions", directions.size()},
                            {"lengths", lengths.size()},
                            {"near distances", near_distances.size()}})} {}

Rays::Rays(std::size_t count, std::function<Ray(std::size_t)> make) : make_{std::move(make)}, size_{count} {
    if (!make_)
        throw Error{"a batch's rays are made by an empty function"};
}

Ray Rays::operator[](std::size_t number) const {
    if (make_)
        return make_(number);
    Ray ray{origins_[number], directions_[number], lengths_[number][0]};
    ray.near_distance = near_distances_[number][0];
    return ray;
}

std::vector<std::optional<BatchHit>> cast_batch(const Scene& scene, const Rays& rays,
                                                const BatchOptions& options) {
    std::vector<std::optional<BatchHit>> hits(rays.size());
    cast_batch(scene, rays, options,
               [&](std::size_t n, const std::optional<SceneHit>& hit) { hits[n] = to_batch_hit(hit); });
    return hits;
}

void cast_batch(const Scene& scene, const Rays& rays, const BatchOptions& options,
                const HitReceiver& receive) {
    check_receiver(receive);
    if (const auto parts = parts_for_streams(scene, rays, options.filters))
        return cast_in_streams(scene, *parts, rays, options, receive);
    for_each_in_batch(rays.size(), options,
                      [&](std::size_t n) { receive(n, cast(scene, rays[n], options.filters)); });
}

std::vector<std::uint8_t> cast_any_batch(const Scene& scene, const Rays& rays, const BatchOptions& options) {
    const auto parts = parts_for_streams(scene, rays, options.filters);
    if (!parts)
        return answers_of<std::uint8_t>(rays.size(), options, [&](std::size_t n) {
            return cast_any(scene, rays[n], options.filters).has_value();
        });
    std::vector<std::uint8_t> answers(rays.size());
    cast_in_streams(scene, *parts, rays, options,
                    [&](std::size_t n, const std::optional<SceneHit>& hit) { answers[n] = hit ? 1 : 0; });
    return answers;
}

BatchCrossings cast_all_batch(const Scene& scene, const Rays& rays, const BatchOptions& options) {
    BatchCrossings crossings{{}, {0}};
    crossings.starts.reserve(rays.size() + 1);
    cast_all_batch(scene, rays, options, [&](std::size_t, std::span<const SceneHit> hits) {
        for (const SceneHit& hit : hits)
            crossings.hits.push_back(to_batch_hit(hit));
        crossings.starts.push_back(crossings.hits.size());
    });
    return crossings;
}

void cast_all_batch(const Scene& scene, const Rays& rays, const BatchOptions& options,
                    const CrossingsReceiver& receive) {
    check_receiver(receive);
    // Hits wait for their turn, so rays go in waves that bound how many are held.
    const unsigned threads = batch_threads(rays.size(), options.threads);
    const std::size_t wave = threads == 1 ? 1 : std::size_t{2048} * threads;
    std::vector<std::vector<SceneHit>> waiting(std::min(wave, rays.size()));
    for (std::size_t first = 0; first < rays.size(); first += wave) {
        const std::size_t count = std::min(wave, rays.size() - first);
        for_each_in_batch(count, options, [&](std::size_t n) {
            waiting[n] = cast_all(scene, rays[first + n], options.filters);
        });
        for (std::size_t n = 0; n < count; ++n)
            receive(first + n, waiting[n]);
    }
}

std::vector<std::optional<BatchHit>> nearest_batch(const Scene& scene, const Vec3s& points,
                                                   const Distances& within, const BatchOptions& options) {
    return answers_of<std::optional<BatchHit>>(
        nearest_batch_size(points, within), options, [&](std::size_t n) {
            return to_batch_hit(nearest(scene, points[n], within[n][0], options.filters));
        });
}

void nearest_batch(const Scene& scene, const Vec3s& points, const Distances& within,
                   const BatchOptions& options, const HitReceiver& receive) {
    check_receiver(receive);
    for_each_in_batch(nearest_batch_size(points, within), options, [&](std::size_t n) {
        receive(n, nearest(scene, points[n], within[n][0], options.filters));
    });
}

void pick_batch(const Scene& scene, const View& view, const Strided<2>& cursors, const BatchOptions& options,
                const HitReceiver& receive) {
    check_receiver(receive);
    const SceneData& data = scene.detail_data();
    if (greatest_radius(scene, options.filters) == 0 && data.roles.only_solids() && data.billboards.empty()) {
        const auto ray_at = [&](std::size_t n) {
            const auto [x, y] = cursors[n];
            return cursor_ray(view, {x, y}).value_or(Ray{{0, 0, 0}, {0, 0, 0}});
        };
        return cast_batch(scene, {cursors.size(), ray_at}, options, receive);
    }
    for_each_in_batch(cursors.size(), options, [&](std::size_t n) {
        const auto [x, y] = cursors[n];
        receive(n, pick(scene, view, {x, y}, options.filters));
    });
}

std::vector<std::uint8_t> contains_batch(const Scene& scene, const Vec3s& points,
                                         const BatchOptions& options) {
    return answers_of<std::uint8_t>(
        points.size(), options, [&](std::size_t n) { return contains(scene, points[n], options.filters); });
}

std::vector<double> signed_distance_batch(const Scene& scene, const Vec3s& points,
                                          const BatchOptions& options) {
    return answers_of<double>(points.size(), options, [&](std::size_t n) {
        return signed_distance(scene, points[n], options.filters);
    });
}

} // namespace raypick
