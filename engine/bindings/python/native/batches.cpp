// One block of a batch of rays or points. The Python half makes the arrays that are written here.
#include "hit_arrays.hpp"
#include "query.hpp"

#include <raypick/picking/cast.hpp>

#include <algorithm>

namespace raypick::python {
namespace {

Query make_query(const SceneHandle& handle, unsigned threads, Cull cull,
                 const std::vector<std::uint64_t>& excluded, double radius) {
    Query query{handle, {{.cull = cull, .radius = radius}, threads}};
    for (const std::uint64_t number : excluded)
        query.options.filters.excluded.push_back(ObjectId{number});
    return query;
}

/// `origins` is an array, or the hits that the rays leave.
Rays make_rays(const Scene& scene, nb::handle origins, const Rows<3>& directions, const Rows<1>& lengths,
               const Rows<1>& near_distances) {
    if (Rows<3> points; nb::try_cast(origins, points, false))
        return {strided(points), strided(directions), strided(lengths), strided(near_distances)};
    const Rays onward{{0, 0, 0}, strided(directions), strided(lengths), strided(near_distances)};
    return {onward.size(), [&scene, onward, hits = HitArrays{origins}](std::size_t row) {
                const Ray given = onward[row];
                const std::optional<SceneHit> hit = hits.read(row);
                if (!hit)
                    return Ray{{0, 0, 0}, {0, 0, 0}};
                Ray ray = leave(scene, *hit, given.direction, given.length);
                ray.near_distance = given.near_distance;
                return ray;
            }};
}

HitReceiver writing_to(nb::handle hits) {
    return [arrays = HitArrays{hits}](std::size_t row, const std::optional<SceneHit>& hit) {
        arrays.write(row, hit);
    };
}

void cast_rows(const Query& query, nb::handle origins, const Rows<3>& directions, const Rows<1>& lengths,
               const Rows<1>& near_distances, nb::handle hits) {
    const Rays rays = make_rays(query.handle.scene(), origins, directions, lengths, near_distances);
    const HitReceiver receive = writing_to(hits);
    query.run([&](const Scene& scene, const auto& options) { cast_batch(scene, rays, options, receive); });
}

void cast_any_rows(const Query& query, nb::handle origins, const Rows<3>& directions, const Rows<1>& lengths,
                   const Rows<1>& near_distances, const Column<bool>& answers) {
    const Rays rays = make_rays(query.handle.scene(), origins, directions, lengths, near_distances);
    query.run([&](const Scene& scene, const auto& options) {
        std::ranges::copy(cast_any_batch(scene, rays, options), answers.data());
    });
}

/// `make_room` takes the number of crossings, and returns the `Crossings` to write them to.
void cast_all_rows(const Query& query, nb::handle origins, const Rows<3>& directions, const Rows<1>& lengths,
                   const Rows<1>& near_distances, const nb::callable& make_room) {
    const Rays rays = make_rays(query.handle.scene(), origins, directions, lengths, near_distances);
    std::vector<SceneHit> hits;
    std::vector<std::int64_t> ray_numbers;
    query.run([&](const Scene& scene, const auto& options) {
        cast_all_batch(scene, rays, options, [&](std::size_t ray, std::span<const SceneHit> of_ray) {
            hits.insert(hits.end(), of_ray.begin(), of_ray.end());
            ray_numbers.resize(hits.size(), static_cast<std::int64_t>(ray));
        });
    });
    const nb::object crossings = make_room(hits.size());
    const HitArrays arrays{crossings};
    for (std::size_t row = 0; row < hits.size(); ++row)
        arrays.write(row, hits[row]);
    std::ranges::copy(ray_numbers, nb::cast<Column<std::int64_t>>(crossings.attr("ray"), false).data());
}

void nearest_rows(const Query& query, const Rows<3>& points, const Rows<1>& within, nb::handle hits) {
    const HitReceiver receive = writing_to(hits);
    query.run([&](const Scene& scene, const auto& options) {
        nearest_batch(scene, strided(points), strided(within), options, receive);
    });
}

void contains_rows(const Query& query, const Rows<3>& points, const Column<bool>& answers) {
    query.run([&](const Scene& scene, const auto& options) {
        std::ranges::copy(contains_batch(scene, strided(points), options), answers.data());
    });
}

void signed_distance_rows(const Query& query, const Rows<3>& points, const Column<double>& answers) {
    query.run([&](const Scene& scene, const auto& options) {
        std::ranges::copy(signed_distance_batch(scene, strided(points), options), answers.data());
    });
}

} // namespace

void bind_batches(nb::module_& module) {
    nb::enum_<Cull>(module, "Cull")
        .value("none", Cull::none)
        .value("back", Cull::back)
        .value("material", Cull::material);
    nb::class_<Query>(module, "Query");
    module.def("query", make_query);
    module.def("cast", cast_rows);
    module.def("cast_any", cast_any_rows);
    module.def("cast_all", cast_all_rows);
    module.def("nearest", nearest_rows);
    module.def("contains", contains_rows);
    module.def("signed_distance", signed_distance_rows);
}

} // namespace raypick::python
