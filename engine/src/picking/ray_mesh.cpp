// Moves a line up to a mesh, rounds it once for the kernel, and judges the kernel's candidates in double.
#include "mesh/kernel.hpp"
#include "picking/ray_triangle.hpp"
#include "picking/slabs.hpp"

#include <hwy/cache_control.h>

namespace raypick::detail {
namespace {

class TriangleJudge final : public CandidateSink {
public:
    TriangleJudge(const MeshData& mesh, const ShearedLine& line, Range range, Range in_bounds,
                  CrossingSink& sink)
        : topology_{*mesh.topology}, line_{line}, grain_{grain_of_mesh(*mesh.bounds)}, range_{range},
          in_bounds_{in_bounds}, speed_{std::abs(line.line.direction[line.z])}, sink_{sink} {
        watcher = sink.watcher;
    }

    float take(std::uint32_t triangle, const std::array<Vec3f, 3>& corners) override {
        // A hit will want these, and in a large mesh they are far from the leaf.
        hwy::Prefetch(&topology_.indices[std::size_t{3} * triangle]);
        if (!topology_.faces.empty())
            hwy::Prefetch(&topology_.faces[triangle]);
        crossing_.triangle = triangle;
        if (cross_triangle(line_, range_, {Vec3{corners[0]}, Vec3{corners[1]}, Vec3{corners[2]}}, grain_,
                           crossing_))
            sink_.take(crossing_);
        return length();
    }

    /// In the kernel's units.
    [[nodiscard]] float length() const {
        return static_cast<float>(
            std::max(-1.0, (std::min(in_bounds_.to, sink_.horizon) - in_bounds_.from) * speed_));
    }

private:
    const Topology& topology_;
    const ShearedLine& line_;
    Grain grain_;
    Range range_;
    Range in_bounds_;
    double speed_;
    CrossingSink& sink_;
    Crossing crossing_;
};

std::array<float, 3> to_floats(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

} // namespace

void cross_mesh(const Line& line, Range range, const MeshData& mesh, CrossingSink& sink) {
    if (!mesh.bounds)
        return;
    const Vec3 speeds = magnitudes(line.direction);
    const double speed = largest(speeds);
    const double reach = largest(reach_of(*mesh.bounds));
    const double farthest = (largest(magnitudes(line.origin)) + reach) / speed;
    const double line_margin = 8 * largest(line.error_at(farthest));
    const SlabLine slabs{line, line_margin + box_margin * reach};
    const Range in_bounds = slabs.clip(*mesh.bounds, {range.from, std::min(range.to, sink.horizon)});
    // From so far that its error outgrows every mesh, a line says nothing about any.
    if (!(in_bounds.from <= in_bounds.to && line_margin < max_coordinate))
        return;

    const int axis = largest_axis(speeds);
    const ShearedLine shear = sheared(line, axis, slabs.reciprocal()[axis]);
    TriangleJudge judge{mesh, shear, range, in_bounds, sink};
    const Vec3 start = line.at(in_bounds.from);
    const KernelRay ray{.origin = to_floats(start),
                        .direction = to_floats(line.direction * std::abs(shear.per_z)),
                        .reciprocal = to_floats(lower(
                            upper(slabs.reciprocal() * speed, Vec3{-max_reciprocal}), Vec3{max_reciprocal})),
                        .axis = static_cast<unsigned>(axis),
                        .margin = static_cast<float>(line_margin + box_margin * largest(magnitudes(start))),
                        .length = judge.length()};
    if (mesh.has_tree)
        traverse(mesh, ray, judge);
    else
        scan(mesh, ray, judge);
}

} // namespace raypick::detail
