/// The shortest way from a line to shapes that it misses.
#pragma once

#include "scene/scene_data.hpp"

#include <raypick/explain/explanation.hpp>

#include <span>

namespace raypick::detail {

/// The world as seen along a line, which is then the point (0, 0), in world units.
struct EndOn {
    /// Affine forms over points of some space.
    Vec4 x;
    Vec4 y;

    [[nodiscard]] Vec2 place(const Vec3& point) const {
        return {glm::dot(x, Vec4{point, 1}), glm::dot(y, Vec4{point, 1})};
    }

    /// No point of the box is nearer to the line than this.
    [[nodiscard]] double least_distance(const Box& box) const;
};

/// For points in `space`.
[[nodiscard]] EndOn end_on(const Line& line, const Space& space = {});

/// None if the parts are all flat or empty. A plane must be parallel to the line.
[[nodiscard]] std::optional<Gap> gap_from_line(std::span<const PlacedPart> parts, const Line& line);

/// Neither flat nor empty.
[[nodiscard]] bool has_substance(const PlacedPart& part);

} // namespace raypick::detail
