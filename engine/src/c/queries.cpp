// The queries about one ray or point, and the explanations of their misses.
#include "c/values.hpp"

#include <raypick/explain/explain.hpp>
#include <raypick/picking/cast.hpp>
#include <raypick/picking/cone.hpp>
#include <raypick/picking/contains.hpp>
#include <raypick/picking/nearby.hpp>
#include <raypick/picking/pick.hpp>

namespace raypick::c {
namespace {

template <typename Query>
raypick_status give_hit(const raypick_scene* scene, raypick_hit* hit, const Query& query) {
    return guarded([&] { Output{hit, "hit"}.write(hit_to_c(query(required(scene, "scene").scene))); });
}

template <typename Query>
raypick_status give_hits(const raypick_scene* scene, raypick_hit* hits, std::size_t capacity,
                         std::size_t* count, const Query& query) {
    return guarded([&] {
        const Output room{hits, "hits", capacity};
        std::size_t& total = required(count, "count");
        const std::vector<SceneHit> found = query(required(scene, "scene").scene);
        for (std::size_t i = 0; i < std::min(found.size(), capacity); ++i)
            room.write(hit_to_c(found[i]), i);
        total = found.size();
    });
}

template <typename Query>
raypick_status give_explanation(const raypick_scene* scene, raypick_object object,
                                raypick_explanation* explanation, const Query& query) {
    return guarded([&] {
        const Scene& in = required(scene, "scene").scene;
        const Explanation why = query(in, object_id(in, object));
        raypick_explanation result{.by = why.by ? to_c(*why.by) : 0,
                                   .gap = why.gap ? why.gap->length : -1,
                                   .screen_gap = why.screen_gap ? why.screen_gap->length : -1,
                                   .gap_degrees = why.gap_degrees.value_or(-1)};
        copy_text(id_of(why.reason), result.reason);
        copy_text(why.text, result.text);
        Output{explanation, "explanation"}.write(result);
    });
}

} // namespace
} // namespace raypick::c

using namespace raypick;
using namespace raypick::c;

raypick_status raypick_pick(const raypick_scene* scene, const raypick_view* view, double x, double y,
                            const raypick_options* options, raypick_hit* hit) {
    return give_hit(scene, hit, [&](const Scene& in) {
        return pick(in, view_from(view), cursor_from(x, y), Options{options});
    });
}

raypick_status raypick_pick_all(const raypick_scene* scene, const raypick_view* view, double x, double y,
                                const raypick_options* options, raypick_hit* hits, size_t capacity,
                                size_t* count) {
    return give_hits(scene, hits, capacity, count, [&](const Scene& in) {
        return pick_all(in, view_from(view), cursor_from(x, y), Options{options});
    });
}

raypick_status raypick_pick_cone(const raypick_scene* scene, const raypick_ray* ray, double degrees,
                                 const raypick_options* options, raypick_hit* hit) {
    return give_hit(scene, hit, [&](const Scene& in) {
        return pick(in, Cone{ray_from(ray), degrees}, Options{options});
    });
}

raypick_status raypick_pick_cone_all(const raypick_scene* scene, const raypick_ray* ray, double degrees,
                                     const raypick_options* options, raypick_hit* hits, size_t capacity,
                                     size_t* count) {
    return give_hits(scene, hits, capacity, count, [&](const Scene& in) {
        return pick_all(in, Cone{ray_from(ray), degrees}, Options{options});
    });
}

raypick_status raypick_cast(const raypick_scene* scene, const raypick_ray* ray,
                            const raypick_options* options, raypick_hit* hit) {
    return give_hit(scene, hit, [&](const Scene& in) { return cast(in, ray_from(ray), Options{options}); });
}

raypick_status raypick_cast_any(const raypick_scene* scene, const raypick_ray* ray,
                                const raypick_options* options, raypick_hit* hit) {
    return give_hit(scene, hit,
                    [&](const Scene& in) { return cast_any(in, ray_from(ray), Options{options}); });
}

raypick_status raypick_cast_all(const raypick_scene* scene, const raypick_ray* ray,
                                const raypick_options* options, raypick_hit* hits, size_t capacity,
                                size_t* count) {
    return give_hits(scene, hits, capacity, count,
                     [&](const Scene& in) { return cast_all(in, ray_from(ray), Options{options}); });
}

raypick_status raypick_leave(const raypick_scene* scene, const raypick_hit* hit, const double direction[3],
                             raypick_ray* ray) {
    return guarded([&] {
        const Scene& in = required(scene, "scene").scene;
        Output{ray, "ray"}.write(ray_to_c(leave(in, hit_from(hit), vector_from(direction, "direction"))));
    });
}

raypick_status raypick_sweep(const raypick_scene* scene, const raypick_ray* ray, double radius,
                             const raypick_options* options, raypick_hit* hit) {
    return give_hit(scene, hit, [&](const Scene& in) {
        return sweep(in, ray_from(ray), radius_from(radius), Options{options});
    });
}

raypick_status raypick_nearest(const raypick_scene* scene, const double point[3], double within,
                               const raypick_options* options, raypick_hit* hit) {
    return give_hit(scene, hit, [&](const Scene& in) {
        return nearest(in, vector_from(point, "point"), reach_from(within), Options{options});
    });
}

raypick_status raypick_contains(const raypick_scene* scene, const double point[3],
                                const raypick_options* options, int32_t* inside) {
    return guarded([&] {
        const Scene& in = required(scene, "scene").scene;
        required(inside, "inside") = contains(in, vector_from(point, "point"), Options{options}) ? 1 : 0;
    });
}

raypick_status raypick_signed_distance(const raypick_scene* scene, const double point[3],
                                       const raypick_options* options, double* distance) {
    return guarded([&] {
        const Scene& in = required(scene, "scene").scene;
        required(distance, "distance") = signed_distance(in, vector_from(point, "point"), Options{options});
    });
}

raypick_status raypick_explain_pick(const raypick_scene* scene, const raypick_view* view, double x, double y,
                                    raypick_object object, const raypick_options* options,
                                    raypick_explanation* explanation) {
    return give_explanation(scene, object, explanation, [&](const Scene& in, ObjectId id) {
        return explain(in, view_from(view), cursor_from(x, y), id, Options{options});
    });
}

raypick_status raypick_explain_cast(const raypick_scene* scene, const raypick_ray* ray, raypick_object object,
                                    const raypick_options* options, raypick_explanation* explanation) {
    return give_explanation(scene, object, explanation, [&](const Scene& in, ObjectId id) {
        return explain(in, ray_from(ray), id, Options{options});
    });
}

raypick_status raypick_explain_cone(const raypick_scene* scene, const raypick_ray* ray, double degrees,
                                    raypick_object object, const raypick_options* options,
                                    raypick_explanation* explanation) {
    return give_explanation(scene, object, explanation, [&](const Scene& in, ObjectId id) {
        return explain(in, Cone{ray_from(ray), degrees}, id, Options{options});
    });
}
