// A line against many boxes in double. It errs toward a hit by more than the shape tests forgive.
#pragma once

#include "geometry/boxes.hpp"
#include "geometry/line.hpp"

namespace raypick::detail {

class SlabLine {
public:
    /// `margin` grows every box. It must cover the line's error.
    SlabLine(const Line& line, double margin)
        : reciprocal_{reciprocal_of(line.direction.x), reciprocal_of(line.direction.y),
                      reciprocal_of(line.direction.z)},
          for_min_{line.origin + margin}, for_max_{line.origin - margin} {}

    /// Finite, also for a zero component.
    [[nodiscard]] const Vec3& reciprocal() const { return reciprocal_; }

    /// The part of a range that is in the box; `from` is above `to` if there is none.
    [[nodiscard]] Range clip(const Box& box, Range range) const {
        const Vec3 a = (box.min - for_min_) * reciprocal_;
        const Vec3 b = (box.max - for_max_) * reciprocal_;
        return {std::max(range.from, largest(lower(a, b))), std::min(range.to, smallest(upper(a, b)))};
    }

private:
    static double reciprocal_of(double x) { return std::clamp(1 / x, -1e300, 1e300); }

    Vec3 reciprocal_;
    Vec3 for_min_;
    Vec3 for_max_;
};

} // namespace raypick::detail
