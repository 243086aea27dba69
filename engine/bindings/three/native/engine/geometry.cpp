// Readies a `Geometry` for a query: builds its tree if it has earned one, and poses it.
#include "geometry.hpp"

#include "mesh/skin.hpp"

#include <raypick/overloaded.hpp>

namespace raypick::three {
namespace {

/// A tree takes more memory than its shape, so a shape that is seldom queried stays on the scan.
constexpr std::size_t scans_before_tree = 8;

void count_query(Geometry& geometry) {
    std::visit(Overloaded{[&](OneOf<Mesh, Lines, Points> auto& shape) {
                              if (!shape.has_tree() && ++geometry.scans > scans_before_tree)
                                  shape = shape.with_tree();
                          },
                          [](OneOf<Plane, Sphere, Box, Billboards> auto&) {}},
               geometry.rest);
}

/// The matrices of a `SkinnedMesh`, or of one of its bones, as JavaScript writes them.
struct Binding {
    Mat4 after;
    Mat4 before;
};

} // namespace

RAYPICK_EXPORT bool geometry_rest(Geometry* geometry) try {
    geometry->posed.reset();
    geometry->pose_error = 0;
    count_query(*geometry);
    return true;
} catch (const std::exception&) {
    return false;
}

RAYPICK_EXPORT bool geometry_pose(Geometry* geometry, const Binding* bindings, std::size_t bone_count,
                                  const double* influences, std::size_t influence_count) try {
    if (!geometry_rest(geometry))
        return false;
    Pose pose{.morph_weights = {influences, influences + influence_count}};
    pose.joints.values.reserve(bone_count);
    const Binding& bind = bindings[0];
    for (const Binding& bone : std::span{bindings + 1, bone_count})
        pose.joints.values.emplace_back((bind.after * bone.after) * (bone.before * bind.before));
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
