// Ear clipping (Meisters, "Polygons have ears", 1975) in the plane of the polygon's Newell normal.
#include "mesh/triangulate.hpp"

#include "geometry/numbers.hpp"
#include "mesh/checks.hpp"

#include <raypick/error.hpp>

namespace raypick::detail {
namespace {

/// Ear tests take the square of a polygon's concave corners. This many steps are about a second.
constexpr std::size_t max_steps_per_polygon = 400'000'000;

/// Positive where a, b, c run counter-clockwise.
double turn_of(const Vec2& a, const Vec2& b, const Vec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Keeps its buffers from one polygon to the next.
class EarClipper {
public:
    EarClipper(std::span<const Vec3f> positions, Topology& topology)
        : positions_{positions}, topology_{topology} {}

    void add(std::span<const std::uint32_t> corners, std::uint32_t face) {
        corners_ = corners;
        face_ = face;
        steps_ = 0;
        lay_flat();
        std::uint32_t tip = 1;
        std::size_t tried = 0;
        for (std::size_t left = corners.size(); left > 2;) {
            // An outline that crosses itself or has no area may have no ear, and is cut all the same.
            if (left > 3 && tried < 2 * left && !is_ear(tip, tried < left ? Ears::with_area : Ears::any)) {
                tip = ring_[tip].next;
                ++tried;
                continue;
            }
            tip = clip(tip);
            --left;
            tried = 0;
        }
    }

private:
    struct Corner {
        Vec2 at;
        std::uint32_t previous;
        std::uint32_t next;
        bool clipped;
    };
    enum class Ears { with_area, any };

    /// Drops the normal's largest axis, so that the outline runs counter-clockwise.
    void lay_flat() {
        const auto size = static_cast<std::uint32_t>(corners_.size());
        const auto offset = [&](std::uint32_t i) {
            return Vec3{positions_[corners_[i]]} - Vec3{positions_[corners_[0]]};
        };
        Vec3 normal{0, 0, 0};
        for (std::uint32_t i = 2; i < size; ++i)
            normal += glm::cross(offset(i - 1), offset(i));
        const int axis = largest_axis(magnitudes(normal));
        const int x = (axis + (normal[axis] < 0 ? 2 : 1)) % 3;
        const int y = 3 - axis - x;
        ring_.clear();
        for (std::uint32_t i = 0; i < size; ++i)
            ring_.push_back(
                {{offset(i)[x], offset(i)[y]}, (i == 0 ? size : i) - 1, i + 1 == size ? 0 : i + 1, false});
        concave_.clear();
        for (std::uint32_t i = 0; i < size; ++i)
            if (turn_at(i) <= 0)
                concave_.push_back(i);
    }

    [[nodiscard]] double turn_at(std::uint32_t i) const {
        return turn_of(ring_[ring_[i].previous].at, ring_[i].at, ring_[ring_[i].next].at);
    }

    bool is_ear(std::uint32_t tip, Ears ears) {
        const Vec2 a = ring_[ring_[tip].previous].at;
        const Vec2 b = ring_[tip].at;
        const Vec2 c = ring_[ring_[tip].next].at;
        const double turn = turn_of(a, b, c);
        count_steps(1);
        // A repeated corner, or the tip of a bridge to a hole, would mislead its neighbours' tests.
        if (a == b || b == c || a == c)
            return true;
        if (turn <= 0)
            return turn == 0 && ears == Ears::any;
        count_steps(concave_.size());
        return std::ranges::none_of(concave_, [&](std::uint32_t other) {
            const Vec2 p = ring_[other].at;
            return turn_of(c, a, p) >= 0 && turn_of(a, b, p) >= 0 && turn_of(b, c, p) >= 0 &&
                   !ring_[other].clipped && p != a && p != b && p != c;
        });
    }

    void count_steps(std::size_t steps) {
        steps_ += steps;
        if (steps_ > max_steps_per_polygon)
            throw Error{"polygon " + std::to_string(face_) + " has " + std::to_string(corners_.size()) +
                        " corners, too many of them concave to triangulate; split or triangulate it first"};
    }

    /// Returns the corner after the tip.
    std::uint32_t clip(std::uint32_t tip) {
        const std::array<std::uint32_t, 3> triangle{ring_[tip].previous, tip, ring_[tip].next};
        unsigned outline = 0;
        for (std::size_t side = 0; side < 3; ++side) {
            topology_.indices.push_back(corners_[triangle[side]]);
            if ((triangle[side] + 1) % corners_.size() == triangle[(side + 1) % 3])
                outline |= 1U << side;
        }
        topology_.faces.push_back(face_);
        topology_.outline_sides.push_back(static_cast<std::uint8_t>(outline));

        const auto [previous, unused, next] = triangle;
        const bool had_area = turn_at(tip) > 0;
        ring_[tip].clipped = true;
        ring_[previous].next = next;
        ring_[next].previous = previous;
        // Cutting off area only makes neighbours more convex; dropping a flat corner can reveal a concave
        // one.
        for (const std::uint32_t neighbour : {previous, next})
            if (!had_area && turn_at(neighbour) <= 0)
                concave_.push_back(neighbour);
        return next;
    }

    std::span<const Vec3f> positions_;
    Topology& topology_;
    std::span<const std::uint32_t> corners_;
    std::uint32_t face_ = 0;
    std::size_t steps_ = 0;
    std::vector<Corner> ring_;
    /// Only these can lie in an ear.
    std::vector<std::uint32_t> concave_;
};

} // namespace

Topology triangulate(std::span<const Vec3f> positions, std::span<const std::uint32_t> corners,
                     std::span<const std::uint32_t> sizes) {
    std::size_t triangles = 0;
    for (const std::uint32_t size : sizes)
        triangles += std::max(size, 2U) - 2;
    check_primitive_count(3 * triangles, 3, "triangles");

    Topology topology;
    topology.face_count = sizes.size();
    topology.indices.reserve(3 * triangles);
    topology.faces.reserve(triangles);
    topology.outline_sides.reserve(triangles);
    EarClipper clipper{positions, topology};
    for (std::uint32_t face = 0; face < sizes.size(); ++face) {
        if (sizes[face] >= 3)
            clipper.add(corners.first(sizes[face]), face);
        else
            topology.has_empty_faces = true;
        corners = corners.subspan(sizes[face]);
    }
    return topology;
}

} // namespace raypick::detail
