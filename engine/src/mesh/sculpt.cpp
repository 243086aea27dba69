#include "mesh/sculpt.hpp"

#include "bvh/refit.hpp"
#include "geometry/aabb.hpp"
#include "mesh/checks.hpp"
#include "mesh/posed.hpp"

namespace raypick::detail {
namespace {

/// Finding a vertex's leaves costs about what refitting this many vertices' worth of the whole BVH does.
constexpr std::size_t search_cost = 16;

Vertices& unshared_vertices(MeshData& mesh) {
    if (!is_sole_owner(mesh.vertices))
        mesh.vertices = std::make_shared<Vertices>(*mesh.vertices);
    return const_cast<Vertices&>(*mesh.vertices); // it is const only to its sharers
}

/// Overwrites some vertices with others about the same origin. Floats become doubles if the new ones need it.
void overwrite(Vertices& own, std::span<const std::uint32_t> vertices, const Vertices& moved) {
    const auto widened = [](const Vec3f& vertex) { return Vec3{vertex}; };
    if (own.doubles.empty() && !moved.doubles.empty() &&
        !std::ranges::equal(moved.floats, moved.doubles, {}, widened))
        own.doubles = std::vector<Vec3>(own.floats.begin(), own.floats.end());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        own.floats[vertices[i]] = moved.floats[i];
        if (!own.doubles.empty())
            own.doubles[vertices[i]] = moved[i];
        if (!own.own_floats.empty())
            own.own_floats[vertices[i]] = moved.own_floats[i];
    }
}

} // namespace

Positions move_vertices(Mesh& mesh, std::span<const std::uint32_t> vertices, const Positions& to) {
    check_one_each(vertices.size(), "vertices to move", to.values.size(), "positions");
    check_index_range(vertices, mesh.vertex_count());
    const Vec3 origin = mesh.detail_data().vertices->origin;
    const Vertices moved = vertices_about(origin, to, "position");
    const std::optional<Box>& moved_box = moved.bounds;
    if (!moved_box)
        return to;
    std::optional<Pose> pose = pose_of(mesh.detail_data());
    if (pose) // throws now what setting it would throw after the edit
        checked_pose(std::make_shared<JointPalette>(*pose, origin), *mesh.detail_data().rig,
                     largest(magnitudes(*moved_box)));

    MeshData& data = mesh.detail_unshared_data();
    Vertices& own = unshared_vertices(data);
    std::vector<Vec3f> before;
    std::vector<Vec3> own_before;
    before.reserve(vertices.size());
    for (const std::uint32_t vertex : vertices) {
        before.push_back(own.floats[vertex]);
        if (!own.doubles.empty())
            own_before.push_back(own.doubles[vertex] + origin);
    }
    overwrite(own, vertices, moved);

    // A pose's margin follows the vertices' bounds, so a rigged mesh keeps them exact.
    const bool is_local = !data.tree.empty() && search_cost * vertices.size() < own.size();
    own.bounds = is_local && !data.rig ? merged(*own.bounds, *moved_box) : bounds_of(own);
    if (is_local) {
        data.tree.nodes.unshare();
        data.leaf_corners.unshare();
        refit_around(data.tree, before, [&](Child leaf) { return fill_leaf(data, leaf); });
        // The root shrinks with the mesh but is padded, and the running bounds are exact but only grow.
        const Box root = box_around(data.tree.nodes[0]).box();
        const Box running = merged(*data.rest_bounds, *moved_box);
        data.rest_bounds = Box{upper(root.min, running.min), lower(root.max, running.max)};
    } else {
        data.rest_bounds = bounds_of(own, *data.topology);
        refit_tree(data);
    }
    set_pose(data, std::move(pose));
    return own_before.empty() ? Positions{std::move(before)} : Positions{own_before};
}

} // namespace raypick::detail
