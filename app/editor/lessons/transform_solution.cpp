#include "editor/lessons/transform_solution.hpp"

#include "editor/lessons/transform.hpp"

#include <raypick/picking/cast.hpp>
#include <raypick/picking/intersect.hpp>

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::editor {
namespace {

CarriedRay carried_into(const EditContext& context, ObjectId id, const char* name,
                        const std::vector<SceneHit>& hits) {
    const UnitRay ray{context};
    const Item& item = context.document.item(id);
    const Box box = std::get<Box>(*item.geometry);
    const Transform model = io::to_transform(item.placement);
    const Mat4 inverse = glm::inverse(model.matrix);
    const auto hit = std::ranges::find(hits, id, &SceneHit::object);
    return {id,
            name,
            box,
            model,
            Vec3{inverse * Vec4{ray.origin, 1}},
            Vec3{inverse * Vec4{ray.direction, 0}},
            hit != hits.end() ? std::optional{hit->distance} : std::nullopt};
}

std::array<CarriedRay, 2> carried_into_both(const EditContext& context) {
    // The engine carries the ray in just this way, and also bounds the rounding.
    const std::vector<SceneHit> hits =
        cast_all(context.scene(), *context.document.segment(), context.picker.filters());
    const std::vector<ObjectId>& ids = context.document.ids();
    return {carried_into(context, ids.at(0), "P", hits), carried_into(context, ids.at(1), "Q", hits)};
}

} // namespace

bool CarriedRay::has_inverse() const {
    return std::isfinite(glm::length(origin));
}

std::optional<double> CarriedRay::own_distance() const {
    return t && has_inverse() ? std::optional{*t * glm::length(direction)} : std::nullopt;
}

TransformSolution::TransformSolution(const EditContext& context)
    : ray{context}, boxes{carried_into_both(context)} {}

std::optional<BoxAnswer> TransformSolution::nearest() const {
    std::optional<BoxAnswer> best;
    for (const CarriedRay& each : boxes)
        if (each.t && (!best || *each.t < best->t))
            best = {each.name, *each.t};
    return best;
}

std::optional<BoxAnswer> TransformSolution::answer_with(int failure) const {
    if (failure == TransformLesson::world_ray)
        return nearest_untransformed();
    return failure == TransformLesson::own_units ? nearest_in_own_units() : last_found();
}

bool TransformSolution::is_right(const std::optional<BoxAnswer>& answer) const {
    const auto right = nearest();
    return answer && right ? std::abs(answer->t - right->t) <= 1e-9 * right->t : !answer && !right;
}

std::optional<BoxAnswer> TransformSolution::nearest_untransformed() const {
    std::optional<BoxAnswer> best;
    for (const CarriedRay& each : boxes)
        if (const auto hit = intersect(Ray{ray.origin, ray.direction, ray.length}, each.box);
            hit && (!best || hit->distance < best->t))
            best = {each.name, hit->distance};
    return best;
}

std::optional<BoxAnswer> TransformSolution::nearest_in_own_units() const {
    std::optional<BoxAnswer> best;
    double least = 0;
    for (const CarriedRay& each : boxes) {
        if (const auto distance = each.own_distance(); distance && (!best || *distance < least)) {
            best = {each.name, *each.t};
            least = *distance;
        }
    }
    return best;
}

std::optional<BoxAnswer> TransformSolution::last_found() const {
    std::optional<BoxAnswer> last;
    for (const CarriedRay& each : boxes)
        if (each.t)
            last = {each.name, *each.t};
    return last;
}

} // namespace raypick::editor
