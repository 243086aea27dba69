#include "mesh/posed.hpp"

#include "bvh/refit.hpp"
#include "geometry/aabb.hpp"

#include <raypick/error.hpp>

namespace raypick {

using namespace detail;

namespace {

void ensure_rig_bounds(MeshData& mesh) {
    if (mesh.rig && !mesh.tree.empty() && !mesh.rig_bounds) [[unlikely]] {
        Budget unlimited;
        mesh.rig_bounds = RigBoundsBuilder{mesh}.resume(unlimited);
    }
}

RAYPICK_INLINE void take_new_bounds(MeshData& mesh, const std::optional<Box>& bounds) {
    mesh.caps = {};
    mesh.bounds = bounds;
    mesh.magnitude = bounds ? largest(magnitudes(*bounds)) : 0;
}

} // namespace

CheckedPose detail::checked_pose(std::shared_ptr<JointPalette> palette, const MeshData& mesh) {
    const std::optional<Box>& rest = mesh.vertices->bounds;
    return checked_pose(std::move(palette), *mesh.rig, rest ? largest(magnitudes(*rest)) : 0);
}

void detail::apply_pose(MeshData& mesh, CheckedPose&& pose, RootPosing root) {
    ensure_rig_bounds(mesh);
    if (!is_sole_owner(mesh.pose))
        mesh.pose = std::make_shared<PoseData>();
    auto& data = const_cast<PoseData&>(*mesh.pose); // it is const only to its sharers
    static_cast<CheckedPose&>(data) = std::move(pose);
    mesh.doubles = nullptr;
    if (root == RootPosing::on_demand && !mesh.tree.empty() && data.joints != nullptr &&
        data.morph_count == 0) {
        if (data.joint_boxes.empty())
            data.joint_boxes = joint_boxes_of(mesh);
        take_new_bounds(mesh, box_around_joints(data, mesh.rig->joint_count));
        return;
    }
    data.joint_boxes.clear(); // An edit of the vertices comes this way, and outdates them.
    if (!mesh.tree.empty()) {
        pose_node(mesh, 0, data.root);
        take_new_bounds(mesh, box_around(data.root).box());
        return;
    }
    data.vertices.floats.resize(mesh.vertices->size());
    pose_vertices(mesh, data.vertices.floats.data());
    data.vertices.bounds = bounds_of(data.vertices);
    take_new_bounds(mesh, bounds_of(data.vertices, *mesh.topology));
}

void detail::set_pose(MeshData& mesh, std::optional<Pose> pose) {
    if (pose)
        return apply_pose(
            mesh,
            checked_pose(std::make_shared<JointPalette>(std::move(*pose), mesh.vertices->origin), mesh));
    ensure_rig_bounds(mesh);
    mesh.pose = nullptr;
    mesh.doubles = mesh.vertices->doubles.empty() ? nullptr : mesh.vertices->doubles.data();
    take_new_bounds(mesh, mesh.rest_bounds);
}

Mesh Mesh::with_rig(Rig rig) const {
    auto data = std::make_shared<MeshData>(*data_);
    data->rig = checked_rig(std::move(rig), vertex_count());
    data->rig_bounds = nullptr;
    set_pose(*data, std::nullopt);
    return Mesh{std::move(data)};
}

Mesh Mesh::with_joint_names(SharedSpan<std::string> names) const {
    auto data = std::make_shared<MeshData>(*data_);
    data->joint_names = std::move(names);
    return Mesh{std::move(data)};
}

Mesh Mesh::with_pose(Pose pose) const {
    if (!data_->rig)
        throw Error{"the mesh has no rig to pose; give it one with with_rig"};
    auto data = std::make_shared<MeshData>(*data_);
    set_pose(*data, std::move(pose));
    return Mesh{std::move(data)};
}

Mesh Mesh::baked() const {
    if (!data_->pose)
        return *this;
    if (is_zero(data_->vertices->origin))
        return with_positions(posed_positions());
    std::vector<Vec3> posed(vertex_count());
    for (std::uint32_t vertex = 0; vertex < posed.size(); ++vertex)
        posed[vertex] = posed_position(vertex).vec();
    return with_positions(posed);
}

void Mesh::write_posed_positions(Vec3f* posed) const {
    if (!data_->pose) {
        std::ranges::copy(positions(), posed);
        return;
    }
    pose_vertices(*data_, posed);
    if (const Vec3& origin = data_->vertices->origin; !is_zero(origin))
        for (Vec3f& vertex : std::span{posed, vertex_count()})
            vertex = Vec3f{Vec3{vertex} + origin};
}

Xyz Mesh::posed_position(std::uint32_t vertex) const {
    return vertex_at(*data_, vertex) + data_->vertices->origin;
}
const Rig* Mesh::rig() const {
    return data_->rig ? &data_->rig->rig : nullptr;
}
std::span<const std::string> Mesh::joint_names() const {
    return data_->joint_names;
}
const Pose* Mesh::pose() const {
    return data_->pose ? &data_->pose->palette->pose : nullptr;
}

} // namespace raypick
