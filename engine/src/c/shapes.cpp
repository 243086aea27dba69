// Making shapes from the caller's buffers, deriving one from another, and reading them back.
#include "c/values.hpp"

#include <raypick/mesh/generators.hpp>
#include <raypick/overloaded.hpp>

#include <numeric>
#include <vector>

namespace raypick::c {
namespace {

/// The caller's indices, or with none, every vertex in turn.
template <typename Desc>
Indices corners_from(const Desc& desc) {
    if (desc.index_count > 0)
        return indices_from(desc.indices, desc.index_count);
    if (desc.indices.data != nullptr && desc.vertex_count > 0)
        throw BadCall{"there are indices, but index_count is 0"};
    std::vector<std::uint32_t> corners(desc.vertex_count);
    std::iota(corners.begin(), corners.end(), 0U);
    return corners;
}

Rig rig_from(const raypick_mesh_desc& desc) {
    constexpr std::size_t max_joints_per_vertex = 256;
    const std::size_t vertices = desc.vertex_count;
    Rig rig;
    if (desc.joints.data != nullptr || desc.weights.data != nullptr) {
        const std::size_t width = desc.joints_per_vertex;
        if (width == 0 || width > max_joints_per_vertex)
            throw BadCall{"joints_per_vertex is " + std::to_string(width) + ", and must be from 1 to 256"};
        rig.joints = indices_from(desc.joints, vertices, "joints", width);
        rig.weights = floats_from(buffer_from(desc.weights, vertices, width, "weights"), width);
    }
    const std::size_t targets = checked_count(desc.morph_target_count, "morph_target_count");
    for (const raypick_buffer& target : array_of(desc.morph_targets, targets, "morph_targets"))
        rig.morph_targets.emplace_back(floats_from(buffer_from(target, vertices, 3, "morph_targets[]"), 3));
    return rig;
}

Mesh mesh_from(const raypick_mesh_desc& desc) {
    if (desc.face_sizes.data != nullptr && desc.face_count == 0 && desc.vertex_count > 0)
        throw BadCall{"there are face_sizes, but face_count is 0"};
    Positions positions = positions_from(desc.positions, desc.vertex_count);
    Mesh mesh = desc.face_count == 0
                    ? Mesh{std::move(positions), corners_from(desc), build_options_from(desc)}
                    : Mesh::from_polygons(std::move(positions), corners_from(desc),
                                          indices_from(desc.face_sizes, desc.face_count, "face_sizes"),
                                          build_options_from(desc));
    if (desc.uvs.data != nullptr)
        mesh = mesh.with_uvs(Uvs::from(buffer_from(desc.uvs, desc.vertex_count, 2, "uvs")));
    Rig rig = rig_from(desc);
    return rig.weights.empty() && rig.morph_targets.empty() ? mesh : mesh.with_rig(std::move(rig));
}

Lines lines_from(const raypick_lines_desc& desc) {
    if (desc.polyline != 0 && desc.indices.data != nullptr)
        throw BadCall{"a polyline takes no indices"};
    Positions positions = positions_from(desc.positions, desc.vertex_count);
    const Lines lines = desc.polyline != 0
                            ? Lines::polyline(std::move(positions), build_options_from(desc))
                            : Lines{std::move(positions), corners_from(desc), build_options_from(desc)};
    return lines.with_pick_radius(desc.pick_radius);
}

/// The engine checks a plane, sphere or box when a scene takes it. This reports a fault at its cause.
Shape checked_shape(const Shape& shape) {
    Scene{}.add(shape);
    return shape;
}

/// Applies `derive` to a shape of one of these kinds, which `names` lists.
template <typename... Kinds, typename Derive>
Shape derived(const raypick_shape* handle, const std::string& names, const Derive& derive) {
    return std::visit(
        [&]<typename Kind>(const Kind& shape) -> Shape {
            if constexpr (OneOf<Kind, Kinds...>)
                return derive(shape);
            else
                throw Error{"the shape is not " + names};
        },
        required(handle, "shape").shape);
}

raypick_shape_info info_of(const Shape& shape) {
    const auto with_vertices = [](const auto& of, std::int32_t kind) {
        return raypick_shape_info{0, of.vertex_count(), of.indices().size(), kind, of.has_tree() ? 1 : 0};
    };
    return std::visit(
        Overloaded{
            [](const Plane&) { return raypick_shape_info{.kind = RAYPICK_SHAPE_PLANE}; },
            [](const Sphere&) { return raypick_shape_info{.kind = RAYPICK_SHAPE_SPHERE}; },
            [](const Box&) { return raypick_shape_info{.kind = RAYPICK_SHAPE_BOX}; },
            [&](const Mesh& mesh) { return with_vertices(mesh, RAYPICK_SHAPE_MESH); },
            [&](const Lines& lines) { return with_vertices(lines, RAYPICK_SHAPE_LINES); },
            [&](const Points& points) { return with_vertices(points, RAYPICK_SHAPE_POINTS); },
            [](const Billboards& all) {
                return raypick_shape_info{.vertex_count = all.size(), .kind = RAYPICK_SHAPE_BILLBOARDS};
            },
            [](const Splats& all) {
                return raypick_shape_info{0, all.size(), 0, RAYPICK_SHAPE_SPLATS, all.has_tree() ? 1 : 0};
            }},
        shape);
}

} // namespace
} // namespace raypick::c

using namespace raypick;
using namespace raypick::c;

void raypick_shape_destroy(raypick_shape* shape) {
    delete shape;
}

void raypick_mesh_destroy(raypick_mesh* mesh) {
    raypick_shape_destroy(mesh);
}

raypick_status raypick_plane_create(const double point[3], const double normal[3], raypick_shape** shape) {
    return give_shape(shape, [&] {
        return checked_shape(Plane{vector_from(point, "point"), vector_from(normal, "normal")});
    });
}

raypick_status raypick_sphere_create(const double center[3], double radius, raypick_shape** shape) {
    return give_shape(shape, [&] { return checked_shape(Sphere{vector_from(center, "center"), radius}); });
}

raypick_status raypick_box_create(const double min[3], const double max[3], raypick_shape** shape) {
    return give_shape(shape,
                      [&] { return checked_shape(Box{vector_from(min, "min"), vector_from(max, "max")}); });
}

raypick_status raypick_mesh_create(const raypick_mesh_desc* desc, raypick_mesh** mesh) {
    return give_shape(mesh, [&] { return mesh_from(input(desc, "desc")); });
}

raypick_status raypick_submesh_create(const raypick_mesh* mesh, const raypick_submesh_desc* desc,
                                      raypick_mesh** submesh) {
    return give_shape(submesh, [&] {
        const raypick_submesh_desc given = input(desc, "desc");
        return mesh_of(required(mesh, "mesh").shape)
            .submesh(indices_from(given.indices, given.index_count), build_options_from(given));
    });
}

raypick_status raypick_capsule_create(double radius, double height, uint32_t along, uint32_t across,
                                      raypick_mesh** mesh) {
    return give_shape(mesh, [&] { return make_capsule(radius, height, {along, across}); });
}

raypick_status raypick_cylinder_create(uint32_t along, uint32_t across, raypick_mesh** mesh) {
    return give_shape(mesh, [&] { return make_cylinder({along, across}); });
}

raypick_status raypick_lines_create(const raypick_lines_desc* desc, raypick_shape** shape) {
    return give_shape(shape, [&] { return lines_from(input(desc, "desc")); });
}

raypick_status raypick_points_create(const raypick_points_desc* desc, raypick_shape** shape) {
    return give_shape(shape, [&] {
        const raypick_points_desc given = input(desc, "desc");
        return Points{positions_from(given.positions, given.vertex_count), build_options_from(given)}
            .with_pick_radius(given.pick_radius);
    });
}

raypick_status raypick_shape_with_tree(const raypick_shape* shape, uint32_t threads, raypick_shape** result) {
    return give_shape(result, [&] {
        return derived<Mesh, Lines, Points, Splats>(
            shape, "a mesh, lines, points or splats",
            [&](const auto& from) { return from.with_tree({.threads = threads_from(threads)}); });
    });
}

raypick_status raypick_shape_with_positions(const raypick_shape* shape, const raypick_buffer* positions,
                                            size_t vertex_count, int32_t skip_tree, raypick_shape** result) {
    return give_shape(result, [&] {
        return derived<Mesh, Lines, Points>(shape, "a mesh, lines or points", [&](const auto& from) {
            return from.with_positions(positions_from(required(positions, "positions"), vertex_count),
                                       tree_from(skip_tree));
        });
    });
}

raypick_status raypick_shape_get_info(const raypick_shape* shape, raypick_shape_info* info) {
    return guarded([&] { Output{info, "info"}.write(info_of(required(shape, "shape").shape)); });
}

raypick_status raypick_mesh_read(const raypick_mesh* mesh, float* positions, size_t vertex_count,
                                 uint32_t* indices, size_t index_count) {
    return guarded([&] {
        const Mesh& from = mesh_of(required(mesh, "mesh").shape);
        if (vertex_count != from.vertex_count() || index_count != from.indices().size())
            throw BadCall{"the mesh has " + std::to_string(from.vertex_count()) + " vertices and " +
                          std::to_string(from.indices().size()) + " indices; pass those counts"};
        auto number = array_of(positions, 3 * vertex_count, "positions").begin();
        std::ranges::copy(from.indices(), array_of(indices, index_count, "indices").begin());
        for (const Vec3f& position : from.positions())
            for (int axis = 0; axis < 3; ++axis)
                *number++ = position[axis];
    });
}
