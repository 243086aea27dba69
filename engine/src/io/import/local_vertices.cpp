#include "io/import/local_vertices.hpp"

#include "mesh/vertices.hpp"

#include <raypick/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace raypick::io {
namespace {

Box checked_bounds(std::span<const Vec3> vertices) {
    Box box{vertices.front(), vertices.front()};
    for (const Vec3& vertex : vertices)
        for (int axis = 0; axis < 3; ++axis) {
            const double value = vertex[axis];
            if (!(std::abs(value) <= std::numeric_limits<float>::max()))
                throw Error{fmt::format("vertex {}, counted from 0, has the coordinate {}, which is {}",
                                        &vertex - vertices.data(), value,
                                        std::isnan(value) ? "not a number" : "too large")};
            box.min[axis] = std::min(box.min[axis], value);
            box.max[axis] = std::max(box.max[axis], value);
        }
    return box;
}

Vec3 origin_by_bounds(const Box& box) {
    const double width = std::max({box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z});
    Vec3 origin(0);
    for (int axis = 0; axis < 3; ++axis) {
        const double middle = (box.min[axis] + box.max[axis]) / 2;
        if (std::abs(middle) <= width)
            continue;
        // A multiple of a coarse power of two, so that coordinates that are floats already stay exact.
        const double step =
            width > std::numeric_limits<float>::min() ? std::ldexp(1.0, std::ilogb(width) - 4) : 0;
        origin[axis] = step > 0 ? std::round(middle / step) * step : middle;
    }
    return origin;
}

/// A stray vertex would leave the middle of the bounds far from all the others.
Vec3 local_origin(const Box& box, const detail::Bulk& bulk) {
    const Vec3 origin = origin_by_bounds(box);
    return !detail::is_zero(bulk.origin) && bulk.is_far_from(origin) ? bulk.origin : origin;
}

/// A millionth of a unit is the last digit that most exporters print. The other bound serves a tiny model.
double unnoticed_move(const detail::Bulk& bulk) {
    return std::min(1e-6, 1e-5 * bulk.spread);
}

} // namespace

LocalVertices to_local(std::vector<Vec3> vertices, Origin choice) {
    LocalVertices local{std::vector<Vec3f>{}, {}};
    if (vertices.empty())
        return local;
    const Box box = checked_bounds(vertices);
    const detail::Bulk bulk = detail::bulk_of(vertices);
    const Vec3 origin = choice == Origin::nearby ? local_origin(box, bulk) : Vec3(0);
    local.transform = Transform::from_trs(origin);
    local.positions.values.reserve(vertices.size());
    double move = 0;
    for (Vec3& vertex : vertices) {
        const Vec3f rounded = local.positions.values.emplace_back(vertex -= origin);
        move = std::max(move, detail::largest(detail::magnitudes(Vec3{rounded} - vertex)));
    }
    if (move > unnoticed_move(bulk))
        local.positions.doubles = std::move(vertices);
    return local;
}

} // namespace raypick::io
