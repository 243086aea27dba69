// Readies a `Geometry` for a query: builds a piece of its tree if it has earned one, and poses it.
#include "geometry.hpp"
#include "joints.hpp"

#include "mesh/skin.hpp"

#include <raypick/overloaded.hpp>

#include <algorithm>
#include <limits>

namespace raypick::three {
namespace {

/// A tree takes more memory than its shape, so a shape that is seldom queried stays on the scan.
constexpr std::size_t scans_before_tree = 8;

/// Each later scan also does this share of the build, within limits of about 0.1 ms and 4 ms.
constexpr std::size_t steps_to_a_tree = 64;
constexpr std::size_t least_work = 512;
constexpr std::size_t most_work = 12'288;

std::size_t primitive_count(const Mesh& mesh) {
    return mesh.triangle_count();
}
std::size_t primitive_count(const OneOf<Lines, Points> auto& wires) {
    return wires.detail_data().size();
}
std::size_t primitive_count(const Splats& splats) {
    return splats.size();
}

template <typename Kind>
std::size_t work_of_a_piece(const Kind& shape, std::size_t scans) {
    // Splats are slow to gather into their leaves, and their scan takes much of a frame too.
    constexpr std::size_t most = std::is_same_v<Kind, Splats> ? most_work / 2 : most_work;
    // The first pieces are small, since the builder's code may not be optimised yet.
    const std::size_t limit = std::min(most, least_work * (scans - scans_before_tree));
    return std::clamp(primitive_count(shape) / steps_to_a_tree, least_work, limit);
}

template <typename Kind>
void build_a_piece(Kind& shape, Geometry& geometry, std::size_t work) try {
    auto* builder = std::get_if<TreeBuilder<Kind>>(&geometry.builder);
    if (builder == nullptr)
        builder = &geometry.builder.emplace<TreeBuilder<Kind>>(shape);
    if (std::optional<Kind> built = builder->step(work)) {
        shape = std::move(*built);
        geometry.builder = {};
    }
} catch (const std::bad_alloc&) {
    geometry.scans = 0; // With no room for a tree, the scan still answers.
}

void count_query(Geometry& geometry) {
    std::visit(Overloaded{[&](OneOf<Mesh, Lines, Points, Splats> auto& shape) {
                              if (!shape.has_tree() && ++geometry.scans > scans_before_tree)
                                  build_a_piece(shape, geometry, work_of_a_piece(shape, geometry.scans));
                          },
                          [](OneOf<Plane, Sphere, Box, Billboards> auto&) {}},
               geometry.rest);
}

} // namespace

RAYPICK_EXPORT bool geometry_rest(Geometry* geometry) try {
    geometry->posed.reset();
    geometry->pose_error = 0;
    count_query(*geometry);
    return true;
} catch (const std::exception&) {
    return false;
}

RAYPICK_EXPORT void geometry_finish_tree(Geometry* geometry) {
    if (auto* splats = std::get_if<Splats>(&geometry->rest); splats != nullptr && !splats->has_tree())
        build_a_piece(*splats, *geometry, std::numeric_limits<std::size_t>::max());
}

RAYPICK_EXPORT bool geometry_pose(Geometry* geometry, const Binding* bindings, std::size_t bone_count,
                                  const double* influences, std::size_t influence_count) try {
    if (!geometry_rest(geometry))
        return false;
    const Binding& bind = bindings[0];
    Pose pose{joints_of(bind, {bindings + 1, bone_count}), {influences, influences + influence_count}};
    Mesh mesh = std::get<Mesh>(geometry->rest).with_pose(std::move(pose));

    const detail::PoseData& posed = *mesh.detail_data().pose;
    geometry->pose_error = posed.margin;
    // Weights that do not sum to one scale a vertex about the translation of `bindMatrixInverse`.
    if (bone_count != 0)
        geometry->pose_error += geometry->weight_error *
                                (posed.magnitude + detail::largest(detail::magnitudes(Vec3{bind.after[3]})));
    geometry->posed = std::move(mesh);
    return true;
} catch (const std::exception&) {
    return false;
}

} // namespace raypick::three
