// The builder's box, laid out so that compilers keep it in vector registers.
#pragma once

#include <raypick/geometry/vectors.hpp>

#include <array>
#include <limits>

namespace raypick::detail {

struct alignas(16) Extent {
    /// The least corner, a spare, the greatest corner negated, a spare. So a union is one minimum.
    std::array<float, 8> lanes;

    static Extent nothing() {
        constexpr float none = std::numeric_limits<float>::infinity();
        return {{none, none, none, none, none, none, none, none}};
    }
    static Extent around(const Vec3f& point) {
        return {{point.x, point.y, point.z, 0, -point.x, -point.y, -point.z, 0}};
    }

    void include(const Extent& other) {
        const std::array<float, 8> theirs = other.lanes;
        for (std::size_t i = 0; i < lanes.size(); ++i)
            lanes[i] = lanes[i] < theirs[i] ? lanes[i] : theirs[i];
    }

    [[nodiscard]] float least(std::size_t axis) const { return lanes[axis]; }
    [[nodiscard]] float greatest(std::size_t axis) const { return -lanes[4 + axis]; }
    [[nodiscard]] float twice_center(std::size_t axis) const { return lanes[axis] - lanes[4 + axis]; }

    [[nodiscard]] float half_area() const {
        const float x = lanes[0] + lanes[4];
        const float y = lanes[1] + lanes[5];
        const float z = lanes[2] + lanes[6];
        return x * (y + z) + y * z;
    }
};

} // namespace raypick::detail
