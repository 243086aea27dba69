// Where a part stands in the world: its transform, prepared for queries, and its box in the top level.
#pragma once

#include "geometry/instance_transform.hpp"

#include <raypick/scene/object.hpp>

namespace raypick::detail {

/// Areas of world boxes must not overflow.
inline constexpr double max_world_coordinate = 1e100;

struct Placement {
    InstanceTransform space;
    /// None for a plane, and for what is degenerate.
    std::optional<Box> box;
};

/// An instance's padded AABB, from the shape's own in local space.
Box world_box(const Shape& shape, const Box& local, const InstanceTransform& space);

/// Throws `Error` for a transform that is invalid.
void check_transform(const Transform& transform);

/// Throws `Error` for a transform that is invalid, or that carries the shape too far.
Placement checked_placement(const Shape& shape, const Transform& to_world);

} // namespace raypick::detail
