#include "mesh/checks.hpp"
#include "mesh/posed.hpp"
#include "mesh/triangulate.hpp"

#include <raypick/error.hpp>

#include <algorithm>
#include <numeric>
#include <string>

namespace raypick {

using namespace detail;

namespace {

std::shared_ptr<MeshData> make_mesh_data(std::shared_ptr<const Vertices> vertices,
                                         std::shared_ptr<const Topology> topology,
                                         const BuildOptions& options) {
    auto data = std::make_shared<MeshData>(MeshData{std::move(vertices), std::move(topology)});
    data->rest_bounds = bounds_of(*data->vertices, *data->topology);
    build_tree(*data, options);
    set_pose(*data, std::nullopt);
    return data;
}

std::shared_ptr<Topology> triangle_topology(std::vector<std::uint32_t> indices) {
    const std::size_t count = indices.size() / 3;
    return std::make_shared<Topology>(Topology{std::move(indices), count, {}, {}});
}

} // namespace

Mesh::Mesh(std::shared_ptr<const MeshData> data) : data_{std::move(data)} {}

Mesh::Mesh(Positions positions, Indices indices, const BuildOptions& options) {
    check_primitive_count(indices.values.size(), 3, "triangles");
    check_index_range(indices.values, positions.values.size());
    data_ = make_mesh_data(checked_vertices(std::move(positions)),
                           triangle_topology(std::move(indices.values)), options);
}

Mesh::Mesh(Positions positions, const BuildOptions& options) {
    check_primitive_count(positions.values.size(), 3, "triangles");
    std::vector<std::uint32_t> indices(positions.values.size());
    std::iota(indices.begin(), indices.end(), 0U);
    data_ = make_mesh_data(checked_vertices(std::move(positions)), triangle_topology(std::move(indices)),
                           options);
}

Mesh Mesh::from_polygons(Positions positions, Indices corners, const Indices& sizes,
                         const BuildOptions& options) {
    const std::size_t needed = std::accumulate(sizes.values.begin(), sizes.values.end(), std::size_t{0});
    if (needed != corners.values.size())
        throw Error{"the polygons' sizes add up to " + std::to_string(needed) + ", but " +
                    std::to_string(corners.values.size()) + " corners were given"};
    if (std::ranges::all_of(sizes.values, [](std::uint32_t size) { return size == 3; }))
        return Mesh{std::move(positions), std::move(corners), options};
    check_index_range(corners.values, positions.values.size());
    auto vertices = checked_vertices(std::move(positions));
    auto topology = std::make_shared<Topology>(triangulate(*vertices, corners.values, sizes.values));
    corners.values = std::vector<std::uint32_t>{}; // freed before the tree needs the memory
    return Mesh{make_mesh_data(std::move(vertices), std::move(topology), options)};
}

Mesh Mesh::with_tree(const BuildOptions& options) const {
    auto data = std::make_shared<MeshData>(*data_);
    build_tree(*data, {Tree::build, options.threads, options.cancel});
    set_pose(*data, pose_of(*data_));
    return Mesh{std::move(data)};
}

Mesh Mesh::with_positions(Positions positions, Tree tree) const {
    check_one_each(vertex_count(), "vertices", positions.values.size(), "positions");
    auto data = std::make_shared<MeshData>(*data_);
    data->vertices = checked_vertices(std::move(positions));
    data->rest_bounds = bounds_of(*data->vertices, *data->topology);
    if (tree == Tree::skip)
        build_tree(*data, {Tree::skip});
    refit_tree(*data);
    set_pose(*data, std::nullopt);
    return Mesh{std::move(data)};
}

Mesh Mesh::submesh(Indices indices, const BuildOptions& options) const {
    check_primitive_count(indices.values.size(), 3, "triangles");
    check_index_range(indices.values, vertex_count());
    auto topology = triangle_topology(std::move(indices.values));
    topology->is_submesh = true;
    auto data = make_mesh_data(data_->vertices, std::move(topology), options);
    data->rig = data_->rig;
    data->joint_names = data_->joint_names;
    if (data_->uv_layout == UvLayout::per_vertex)
        data->uvs = data_->uvs;
    set_pose(*data, pose_of(*data_));
    return Mesh{std::move(data)};
}

MeshData& Mesh::detail_unshared_data() {
    if (!is_sole_owner(data_))
        data_ = std::make_shared<MeshData>(*data_);
    return const_cast<MeshData&>(*data_); // it is const only to its sharers
}

const Vec3f* Mesh::position_data() const {
    return data_->vertices->own_data();
}
std::span<const std::uint32_t> Mesh::indices() const {
    return data_->topology->indices;
}
std::size_t Mesh::vertex_count() const {
    return data_->vertices->size();
}
std::size_t Mesh::triangle_count() const {
    return indices().size() / 3;
}
std::size_t Mesh::face_count() const {
    return data_->topology->face_count;
}
std::optional<Box> Mesh::bounds() const {
    return data_->vertices->to_own(data_->bounds);
}
bool Mesh::has_tree() const {
    return data_->has_tree;
}

std::uint32_t Mesh::face_of(std::uint32_t triangle) const {
    const auto& faces = data_->topology->faces;
    return faces.empty() ? triangle : faces[triangle];
}

TriangleRange Mesh::triangles_of(std::uint32_t face) const {
    const auto& faces = data_->topology->faces;
    if (faces.empty())
        return {face, face < triangle_count() ? 1U : 0U};
    const auto [first, end] = std::equal_range(faces.begin(), faces.end(), face);
    return {static_cast<std::uint32_t>(first - faces.begin()), static_cast<std::uint32_t>(end - first)};
}

std::array<std::uint32_t, 3> Mesh::corners(std::uint32_t triangle) const {
    const std::uint32_t* first = &indices()[std::size_t{3} * triangle];
    return {first[0], first[1], first[2]};
}

bool Mesh::is_outline(std::uint32_t triangle, int side) const {
    const auto& sides = data_->topology->outline_sides;
    return sides.empty() || (sides[triangle] >> side & 1) != 0;
}

std::size_t Mesh::tree_bytes() const {
    return data_->tree.nodes.bytes() + data_->tree.order.bytes() + data_->leaf_corners.bytes() +
           data_->leaf_indices.bytes() + (data_->rig_bounds ? data_->rig_bounds->bytes() : 0);
}

} // namespace raypick
