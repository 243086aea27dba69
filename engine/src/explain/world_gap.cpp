#include "explain/world_gap.hpp"

#include "bvh/walk.hpp"
#include "mesh/mesh_data.hpp"
#include "picking/screen_space.hpp"

namespace raypick::detail {
namespace {

/// The nearest point so far, over all parts. As a search, it visits the primitives of one part.
class NearestToLine {
public:
    explicit NearestToLine(const Line& line) : line_{line} {}

    void search(const PlacedPart& part) {
        space_ = &part.space;
        seen_ = end_on(line_, part.space);
        if (const auto box = local_bounds(*part.shape); !box || rank(*box) < infinity)
            std::visit([this](const auto& shape) { search(shape); }, *part.shape);
    }

    [[nodiscard]] std::optional<Gap> gap() const {
        if (!(distance_ < infinity))
            return std::nullopt;
        return Gap{distance_, line_.at(glm::dot(point_ - line_.origin, line_.direction)), point_};
    }

    [[nodiscard]] double rank(const Box& box) const {
        const double least = seen_.least_distance(box);
        return least < distance_ ? least : infinity;
    }
    [[nodiscard]] double limit() const { return distance_; }

    /// A line that misses a triangle is nearest to one of its sides.
    void visit(std::uint32_t primitive) {
        if (corners_.empty()) {
            offer(Vec3{positions_[primitive]});
            return;
        }
        const auto corners = corners_.subspan(primitive * corner_count_, corner_count_);
        for (std::size_t side = 0; side < (corner_count_ == 2 ? 1 : corner_count_); ++side)
            offer(Vec3{positions_[corners[side]]}, Vec3{positions_[corners[(side + 1) % corner_count_]]});
    }

private:
    void offer(const Vec3& point) { offer_at(point, seen_.place(point)); }

    void offer(const Vec3& from, const Vec3& to) {
        const Vec2 start = seen_.place(from);
        const Vec2 step = seen_.place(to) - start;
        const double squared = glm::dot(step, step);
        const double share = squared > 0 ? std::clamp(-glm::dot(start, step) / squared, 0.0, 1.0) : 0;
        offer_at(from + share * (to - from), start + share * step);
    }

    void offer_at(const Vec3& point, const Vec2& place) {
        if (const double distance = glm::length(place); distance < distance_) {
            distance_ = distance;
            point_ = space_->point_to_world(point);
        }
    }

    void search(const Plane& plane) {
        const Vec3 normal = space_->normal_to_world(plane.normal);
        const double height = glm::dot(line_.origin - space_->point_to_world(plane.point), normal);
        offer_at(space_->point_to_local(line_.origin - height * normal), {height, 0});
    }

    /// End on, the sphere is the ellipse `c + A u` for `|u| <= 1`. Its nearest point has
    /// `u = -A' (A A' + k I)^-1 c` for the `k` that makes `u` a unit vector, and `|u|` falls as `k` grows.
    void search(const Sphere& sphere) {
        const Vec2 center = seen_.place(sphere.center);
        const Vec3 across = sphere.radius * Vec3{seen_.x};
        const Vec3 up = sphere.radius * Vec3{seen_.y};
        const auto toward_line = [&](double k) {
            const double xx = glm::dot(across, across) + k;
            const double xy = glm::dot(across, up);
            const double yy = glm::dot(up, up) + k;
            return ((xy * center.y - yy * center.x) * across + (xy * center.x - xx * center.y) * up) /
                   (xx * yy - xy * xy);
        };
        double low = 0;
        double high = norm(center.x * across + center.y * up);
        if (!(high > 0)) {
            offer(sphere.center);
            return;
        }
        for (int halving = 0; halving < 64; ++halving) {
            const double middle = (low + high) / 2;
            (norm(toward_line(middle)) > 1 ? low : high) = middle;
        }
        offer(sphere.center + sphere.radius * unit(toward_line(high)));
    }

    void search(const Box& box) {
        const auto corners = corners_of(box);
        for (unsigned corner = 0; corner < 8; ++corner)
            for (const unsigned axis : {1U, 2U, 4U})
                if ((corner & axis) == 0)
                    offer(corners[corner], corners[corner | axis]);
    }

    void search(const Mesh& mesh) { search(mesh.detail_data().tree, mesh.positions(), mesh.indices(), 3); }
    void search(const Lines& lines) {
        search(lines.detail_data().tree, lines.positions(), lines.indices(), 2);
    }
    void search(const Points& points) { search(points.detail_data().tree, points.positions(), {}, 1); }

    void search(const BoxTree& tree, std::span<const Vec3f> positions, std::span<const std::uint32_t> corners,
                std::size_t corner_count) {
        positions_ = positions;
        corners_ = corners;
        corner_count_ = corner_count;
        walk(tree, corner_count == 1 ? positions.size() : corners.size() / corner_count, *this);
    }

    Line line_;
    double distance_ = infinity;
    Vec3 point_{0, 0, 0};

    const Space* space_ = nullptr;
    EndOn seen_{};
    std::span<const Vec3f> positions_;
    std::span<const std::uint32_t> corners_;
    std::size_t corner_count_ = 1;
};

} // namespace

// End on, a box is a hexagon. It is measured toward its centre and across each pair of its sides.
double EndOn::least_distance(const Box& box) const {
    const Vec2 center = place(center_of(box));
    const Vec3 half = 0.5 * (box.max - box.min);
    double least = 0;
    for (const Vec2& way : {center, Vec2{-y.x, x.x}, Vec2{-y.y, x.y}, Vec2{-y.z, x.z}}) {
        const double reach = glm::dot(magnitudes(way.x * Vec3{x} + way.y * Vec3{y}), half);
        if (const double clear = std::abs(glm::dot(way, center)) - reach; clear > 0)
            least = std::max(least, clear / glm::length(way));
    }
    return least;
}

EndOn end_on(const Line& line, const Space& space) {
    const auto form = [&](const Vec3& axis) {
        return Vec4{axis * space.linear, glm::dot(axis, space.translation - line.origin)};
    };
    const Vec3 across = any_unit_across(line.direction);
    return {form(across), form(glm::cross(line.direction, across))};
}

std::optional<Gap> gap_from_line(std::span<const PlacedPart> parts, const Line& line) {
    NearestToLine nearest{line};
    for (const PlacedPart& part : parts)
        if (has_substance(part))
            nearest.search(part);
    return nearest.gap();
}

bool has_substance(const PlacedPart& part) {
    return !part.space.flat && (std::holds_alternative<Plane>(*part.shape) || local_bounds(*part.shape));
}

} // namespace raypick::detail
