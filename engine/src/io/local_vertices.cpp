#include "io/local_vertices.hpp"

#include <raypick/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace raypick::io {
namespace {

template <typename Vertex>
Box checked_bounds(std::span<const Vertex> vertices) {
    Box box{vertices.front(), vertices.front()};
    for (const Vertex& vertex : vertices)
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

Vec3 local_origin(const Box& box) {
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

template <typename Vertex>
LocalVertices moved_to_origin(std::span<const Vertex> vertices) {
    if (vertices.empty())
        return {};
    const Vec3 origin = local_origin(checked_bounds(vertices));
    LocalVertices local{{}, Transform::from_trs(origin)};
    local.positions.reserve(vertices.size());
    for (const Vertex& v : vertices)
        local.positions.emplace_back(static_cast<float>(v.x - origin.x), static_cast<float>(v.y - origin.y),
                                     static_cast<float>(v.z - origin.z));
    return local;
}

} // namespace

LocalVertices to_local(std::span<const Vec3> vertices) {
    return moved_to_origin(vertices);
}

LocalVertices to_local(std::span<const Vec3f> vertices) {
    return moved_to_origin(vertices);
}

} // namespace raypick::io
