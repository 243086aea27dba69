// Where a part stands in the world: its transform, prepared for queries, and its box in the top level.
#pragma once

#include "scene/scene_data.hpp"

namespace raypick::detail {

/// Areas of world boxes must not overflow.
inline constexpr double max_world_coordinate = 1e100;

struct Placement {
    InstanceTransform space;
    /// None for a plane, and for what is degenerate.
    std::optional<Box> box;
    /// The box, relative to `space.translation`.
    Box offsets{};
};

/// An instance's padded AABB relative to its translation, from the shape's own in local space.
Box offsets_of(const Shape& shape, const Box& local, const InstanceTransform& space);

RAYPICK_INLINE Box world_box(const Box& offsets, const Vec3& translation) {
    const Box box{offsets.min + translation, offsets.max + translation};
    return grown(box, 16 * rounding * largest(upper(magnitudes(box), magnitudes(translation))));
}

/// Throws `Error` for a transform that is invalid.
void check_transform(const Transform& transform);

/// Throws `Error` for a transform that is invalid, or that carries the shape too far.
Placement checked_placement(const Shape& shape, const Transform& to_world);

/// Whether an instance can follow a change of translation with no new `Placement`.
bool can_shift(const Instance& instance, const Transform& to_world);
/// Follows it, with no inverse or box to work out anew, and returns the new world box. It throws as
/// `checked_placement` does.
Box shift(Instance& instance, const Transform& to_world);

} // namespace raypick::detail
