// Ear clipping (Meisters, "Polygons have ears", 1975) in the plane of the polygon's Newell normal. A corner
// is tested again only when what kept it from being an ear has changed, so most outlines take O(n log n).
#include "mesh/triangulate.hpp"

#include "mesh/checks.hpp"
#include "mesh/kd_tree.hpp"

#include <raypick/error.hpp>

#include <set>
#include <utility>

namespace raypick::detail {
namespace {

constexpr std::size_t max_polygon_corners = 1'000'000;

/// Keeps its buffers from one polygon to the next.
class EarClipper {
public:
    EarClipper(const Vertices& positions, Topology& topology) : positions_{positions}, topology_{topology} {}

    void add(std::span<const std::uint32_t> corners, std::uint32_t face) {
        if (corners.size() > max_polygon_corners)
            throw Error{"polygon " + std::to_string(face) + " has " + std::to_string(corners.size()) +
                        " corners, past the limit of " + std::to_string(max_polygon_corners) +
                        "; split or triangulate it first"};
        corners_ = corners;
        face_ = face;
        project();
        if (reflex_.empty() || corners.size() == 3) {
            for (std::uint32_t tip = 1; tip + 1 < corners.size(); ++tip)
                emit({0, tip, tip + 1});
            return;
        }
        reflex_.build();
        blocked_.clear();
        flat_.clear();
        untested_.clear();
        for (std::uint32_t i = 0; i < corners.size(); ++i)
            untested_.insert(untested_.end(), i);
        std::uint32_t tip = 1;
        for (std::size_t left = corners.size(); left > 2; --left)
            tip = clip(left > 3 ? next_ear(tip) : tip);
    }

private:
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    struct Corner {
        Vec2 at;
        std::uint32_t previous;
        std::uint32_t next;
        /// The head of a list in `blocked_`: the tips whose triangles this corner lies in.
        std::uint32_t blocks = none;
        bool listed_as_reflex = false;
        bool clipped = false;
    };
    struct Blocked {
        std::uint32_t tip;
        std::uint32_t next;
    };

    /// Drops the normal's largest axis, so that the outline runs counter-clockwise.
    void project() {
        const auto size = static_cast<std::uint32_t>(corners_.size());
        const auto offset = [&](std::uint32_t i) {
            return positions_[corners_[i]] - positions_[corners_[0]];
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
                {{offset(i)[x], offset(i)[y]}, (i == 0 ? size : i) - 1, i + 1 == size ? 0 : i + 1});
        reflex_.clear();
        for (std::uint32_t i = 0; i < size; ++i)
            list_if_reflex(i);
    }

    [[nodiscard]] double turn_at(std::uint32_t i) const {
        return orientation(ring_[ring_[i].previous].at, ring_[i].at, ring_[ring_[i].next].at);
    }

    void list_if_reflex(std::uint32_t i) {
        if (turn_at(i) <= 0 && !std::exchange(ring_[i].listed_as_reflex, true))
            reflex_.add({ring_[i].at, i});
    }

    /// The first ear with area from `start` on round the ring, or else the first flat corner. An outline that
    /// crosses itself may have neither, and is cut at `start` all the same.
    std::uint32_t next_ear(std::uint32_t start) {
        const auto first_of = [start](const std::set<std::uint32_t>& set) {
            const auto found = set.lower_bound(start);
            return *(found == set.end() ? set.begin() : found);
        };
        while (!untested_.empty()) {
            const std::uint32_t tip = first_of(untested_);
            untested_.erase(tip);
            if (test_ear(tip))
                return tip;
        }
        return flat_.empty() ? start : first_of(flat_);
    }

    /// Where the corner is no ear, notes what it waits for.
    bool test_ear(std::uint32_t tip) {
        const Vec2 a = ring_[ring_[tip].previous].at;
        const Vec2 b = ring_[tip].at;
        const Vec2 c = ring_[ring_[tip].next].at;
        // A repeated corner, or the tip of a bridge to a hole, would mislead its neighbours' tests.
        if (a == b || b == c || a == c)
            return true;
        const double turn = orientation(a, b, c);
        if (turn == 0)
            flat_.insert(tip);
        if (turn <= 0)
            return false;
        const std::optional<std::uint32_t> inside = reflex_.find({a, b, c}, [&](const KdTree::Point& p) {
            return !ring_[p.number].clipped && p.at != a && p.at != b && p.at != c;
        });
        if (!inside)
            return true;
        blocked_.push_back({tip, ring_[*inside].blocks});
        ring_[*inside].blocks = static_cast<std::uint32_t>(blocked_.size() - 1);
        return false;
    }

    void emit(const std::array<std::uint32_t, 3>& triangle) {
        unsigned outline = 0;
        for (std::size_t side = 0; side < 3; ++side) {
            topology_.indices.push_back(corners_[triangle[side]]);
            if ((triangle[side] + 1) % corners_.size() == triangle[(side + 1) % 3])
                outline |= 1U << side;
        }
        topology_.faces.push_back(face_);
        topology_.outline_sides.push_back(static_cast<std::uint8_t>(outline));
    }

    /// Returns the corner after the tip.
    std::uint32_t clip(std::uint32_t tip) {
        const std::uint32_t previous = ring_[tip].previous;
        const std::uint32_t next = ring_[tip].next;
        emit({previous, tip, next});
        const bool had_area = turn_at(tip) > 0;
        ring_[tip].clipped = true;
        ring_[previous].next = next;
        ring_[next].previous = previous;
        flat_.erase(tip);
        for (const std::uint32_t neighbour : {previous, next}) {
            flat_.erase(neighbour);
            untested_.insert(neighbour);
            // Cutting off area only makes neighbours more convex; dropping a flat corner can make one reflex.
            if (!had_area)
                list_if_reflex(neighbour);
        }
        for (std::uint32_t link = ring_[tip].blocks; link != none; link = blocked_[link].next)
            if (!ring_[blocked_[link].tip].clipped)
                untested_.insert(blocked_[link].tip);
        return next;
    }

    const Vertices& positions_;
    Topology& topology_;
    std::span<const std::uint32_t> corners_;
    std::uint32_t face_ = 0;
    std::vector<Corner> ring_;
    /// Only these corners can lie in an ear.
    KdTree reflex_;
    std::set<std::uint32_t> untested_;
    std::set<std::uint32_t> flat_;
    std::vector<Blocked> blocked_;
};

} // namespace

Topology triangulate(const Vertices& positions, std::span<const std::uint32_t> corners,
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
