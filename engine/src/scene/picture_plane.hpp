// The axes along which a view lays out billboards, and how far a billboard reaches from its centre.
#pragma once

#include "geometry/half_space.hpp"

#include <raypick/camera/view.hpp>
#include <raypick/scene/billboards.hpp>

#include <utility>

namespace raypick::detail {

/// How far rectangles reach from their centres, across and down the picture, in each kind of unit.
struct Reach {
    Vec2 window{0, 0};
    Vec2 world{0, 0};
};

inline Reach merged(const Reach& a, const Reach& b) {
    return {glm::max(a.window, b.window), glm::max(a.world, b.world)};
}

Reach reach_of(const Billboard& billboard);

/// A reach's binary exponent in window units, and in world units.
using ReachClass = std::pair<int, int>;

inline ReachClass reach_class(const Reach& reach) {
    const auto exponent = [](const Vec2& extent) {
        return std::ilogb(std::max({extent.x, extent.y, std::numeric_limits<double>::min()}));
    };
    return {exponent(reach.window), exponent(reach.world)};
}

class PicturePlane {
public:
    explicit PicturePlane(const View& view);

    /// The same over a space that has the world's axes, and its origin at this point of the world.
    [[nodiscard]] PicturePlane about(const Vec3& origin) const {
        PicturePlane moved = *this;
        moved.eye_ -= origin;
        return moved;
    }

    /// A unit vector toward the viewer.
    [[nodiscard]] const Vec3& normal() const { return normal_; }

    /// `center` takes the place of the billboard's own.
    [[nodiscard]] BillboardQuad quad_at(const Vec3& center, const Billboard& billboard) const;

    /// A box round every rectangle that has its centre in `centers` and reaches no further than `reach`.
    [[nodiscard]] Box around(const Box& centers, const Reach& reach) const {
        const CenteredBox box{centers, eye_};
        const double farthest = std::abs(value_at(w_, box.center)) + box.spread(w_);
        const Vec3 half = upper(
            farthest * (reach.window.x * magnitudes(per_column_) + reach.window.y * magnitudes(per_row_)),
            reach.world.x * magnitudes(right_) + reach.world.y * magnitudes(down_));
        // The margin is far over the rounding of a corner, also along an axis that the rectangle barely
        // spans.
        const Vec3 padded = half + 0x1p-20 * largest(half);
        return {centers.min - padded, centers.max + padded};
    }

private:
    Vec3 eye_;
    HalfSpace w_;
    Vec3 normal_;
    /// The steps in the world that move a point's image by one window unit, where w is 1.
    Vec3 per_column_;
    Vec3 per_row_;
    /// The same directions, one world unit long.
    Vec3 right_;
    Vec3 down_;
};

} // namespace raypick::detail
