// The part of a scan that is worth framing.
#include "geometry/aabb.hpp"

#include <raypick/io/load.hpp>

#include <glm/common.hpp>

#include <algorithm>

namespace raypick::io {
namespace {

/// Outliers are those past Tukey's fences, here twice the widest interquartile range beyond the quartiles.
std::optional<Box> subject_of(const Splats& splats) {
    const std::size_t samples = std::min<std::size_t>(splats.size(), 2003);
    std::vector<Vec3> centers;
    for (std::uint64_t i = 0; i < samples; ++i)
        if (const auto splat = splats.splat(static_cast<std::uint32_t>(i * splats.size() / samples)))
            centers.push_back(splat->center);
    if (centers.size() < 16)
        return splats.bounds();

    Box quartiles;
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::sort(centers, {}, [axis](const Vec3& center) { return center[axis]; });
        quartiles.min[axis] = centers[centers.size() / 4][axis];
        quartiles.max[axis] = centers[3 * centers.size() / 4][axis];
    }
    const Vec3 range = quartiles.max - quartiles.min;
    const double margin = 2 * std::max({range.x, range.y, range.z});
    const auto is_within = [&](const Vec3& point) {
        return glm::clamp(point, quartiles.min - margin, quartiles.max + margin) == point;
    };
    if (is_within(splats.bounds()->min) && is_within(splats.bounds()->max))
        return splats.bounds();
    Box subject = quartiles;
    for (const Vec3& center : centers)
        if (is_within(center))
            subject = detail::merged(subject, {center, center});
    return subject;
}

} // namespace

std::optional<Box> subject_bounds(const Object& object) {
    const auto is_splats = [](const Part& part) { return std::holds_alternative<Splats>(part.shape); };
    if (std::ranges::none_of(object.parts, is_splats))
        return bounds(object);
    std::optional<Box> all;
    for (const Part& part : object.parts) {
        if (!is_splats(part))
            detail::include(all, bounds(Object{{part}, object.transform}));
        else if (const auto box = subject_of(std::get<Splats>(part.shape)))
            detail::include(all, bounds(*box, object.transform * part.transform));
    }
    return all;
}

} // namespace raypick::io
