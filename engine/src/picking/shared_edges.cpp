#include "picking/shared_edges.hpp"

#include "picking/ray_triangle.hpp"

#include <map>
#include <numeric>

namespace raypick::detail {
namespace {

constexpr unsigned whole_triangle = 0b111;

/// An edge, or a vertex as an edge from itself to itself, on one side of one part. It is known by positions,
/// not numbers, because many files give each triangle its own vertices.
struct Feature {
    ObjectId object;
    std::uint32_t part;
    bool front;
    std::array<std::array<double, 3>, 2> ends;

    friend bool operator<(const Feature& a, const Feature& b) {
        return std::tie(a.object, a.part, a.front, a.ends) < std::tie(b.object, b.part, b.front, b.ends);
    }
};

Corners triangle_of(const Found& found) {
    const Mesh& mesh = std::get<Mesh>(*found.part->shape);
    const auto [a, b, c] = mesh.corners(found.crossing.triangle);
    return {Vec3{mesh.positions()[a]}, Vec3{mesh.positions()[b]}, Vec3{mesh.positions()[c]}};
}

/// `corners` has one or two bits set.
Feature feature_of(const Found& found, unsigned corners) {
    const Corners triangle = triangle_of(found);
    const Vec3& a = triangle[std::countr_zero(corners)];
    const Vec3& b = triangle[std::bit_width(corners) - 1];
    Feature feature{
        found.part->object, found.part->part, found.crossing.front, {{{a.x, a.y, a.z}, {b.x, b.y, b.z}}}};
    std::ranges::sort(feature.ends);
    return feature;
}

unsigned touched_by(const Line& line, const Found& found) {
    const auto* mesh = std::get_if<Mesh>(found.part->shape);
    if (mesh == nullptr)
        return whole_triangle;
    const Line local = found.part->space.to_local(line);
    return touched_corners(sheared(local), triangle_of(found), grain_of_mesh(*mesh->bounds()));
}

/// Sets of crossings that are one; each is known by its first.
class SameCrossings {
public:
    explicit SameCrossings(std::size_t count) : earlier_(count) {
        std::iota(earlier_.begin(), earlier_.end(), std::size_t{0});
    }

    std::size_t first_of(std::size_t i) {
        while (earlier_[i] != i)
            i = earlier_[i] = earlier_[earlier_[i]];
        return i;
    }
    void join(std::size_t a, std::size_t b) {
        const std::size_t first = first_of(a);
        const std::size_t second = first_of(b);
        earlier_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::vector<std::size_t> earlier_;
};

} // namespace

std::vector<Found> without_repeats(const std::vector<Found>& found, const Line& line) {
    SameCrossings same{found.size()};
    std::map<Feature, std::size_t> touched;
    std::array<std::optional<std::size_t>, 2> last_on_outline;
    for (std::size_t i = 0; i < found.size(); ++i) {
        const unsigned corners = touched_by(line, found[i]);
        if (corners == whole_triangle)
            continue;
        touched.emplace(feature_of(found[i], corners), i);
        // At a seam between parts, or a T-junction, outlines meet with no vertex in common.
        std::optional<std::size_t>& last = last_on_outline[found[i].crossing.front ? 1 : 0];
        if (last && found[*last].part->object == found[i].part->object &&
            is_tie(found[*last].crossing, found[i].crossing))
            same.join(*last, i);
        last = i;
    }
    for (std::size_t i = 0; i < found.size() && !touched.empty(); ++i)
        for (unsigned corners = 1;
             corners < whole_triangle && std::holds_alternative<Mesh>(*found[i].part->shape); ++corners)
            if (const auto shared = touched.find(feature_of(found[i], corners)); shared != touched.end())
                same.join(shared->second, i);

    std::vector<Found> kept;
    for (std::size_t i = 0; i < found.size(); ++i)
        if (same.first_of(i) == i)
            kept.push_back(found[i]);
    return kept;
}

} // namespace raypick::detail
