#include "picking/ray/shared_edges.hpp"

#include "geometry/sort.hpp"
#include "picking/shapes/triangle_watertight.hpp"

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

Corners triangle_of(const Candidate& candidate) {
    const auto [a, b, c] = ShapePrimitives{*candidate.part->shape}[candidate.surface.triangle].corners;
    return {Vec3{a}, Vec3{b}, Vec3{c}};
}

/// `corners` has one or two bits set.
Feature feature_of(const Candidate& candidate, unsigned corners) {
    const Corners triangle = triangle_of(candidate);
    const Vec3& a = triangle[std::countr_zero(corners)];
    const Vec3& b = triangle[std::bit_width(corners) - 1];
    Feature feature{candidate.part->object,
                    candidate.part->part,
                    candidate.surface.front,
                    {{{a.x, a.y, a.z}, {b.x, b.y, b.z}}}};
    sort_by(feature.ends);
    return feature;
}

unsigned touched_by(const BoundedRay& ray, const Candidate& candidate) {
    const MeshData* mesh = mesh_of(*candidate.part->shape);
    if (mesh == nullptr)
        return whole_triangle;
    const BoundedRay local = candidate.part->space.to_local(ray);
    return touched_corners(sheared(local), triangle_of(candidate), vertex_error_of(*mesh));
}

/// Disjoint sets of hits, each represented by its first.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : earlier_(count) {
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

std::vector<Candidate> without_repeats(const std::vector<Candidate>& candidates, const BoundedRay& ray) {
    DisjointSets same{candidates.size()};
    std::map<Feature, std::size_t> touched;
    std::array<std::optional<std::size_t>, 2> last_on_outline;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const unsigned corners = touched_by(ray, candidates[i]);
        if (corners == whole_triangle)
            continue;
        touched.emplace(feature_of(candidates[i], corners), i);
        // At a seam between parts, or a T-junction, outlines meet with no vertex in common.
        std::optional<std::size_t>& last = last_on_outline[candidates[i].surface.front ? 1 : 0];
        if (last && candidates[*last].part->object == candidates[i].part->object &&
            is_tie(candidates[*last].surface, candidates[i].surface))
            same.join(*last, i);
        last = i;
    }
    for (std::size_t i = 0; i < candidates.size() && !touched.empty(); ++i)
        for (unsigned corners = 1; corners < whole_triangle && mesh_of(*candidates[i].part->shape) != nullptr;
             ++corners)
            if (const auto shared = touched.find(feature_of(candidates[i], corners)); shared != touched.end())
                same.join(shared->second, i);

    std::vector<Candidate> kept;
    for (std::size_t i = 0; i < candidates.size(); ++i)
        if (same.first_of(i) == i)
            kept.push_back(candidates[i]);
    return kept;
}

} // namespace raypick::detail
