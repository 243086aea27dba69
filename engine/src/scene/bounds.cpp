// World-space AABBs of objects and scenes: quick ones from the parts' own boxes, tight ones from the
// vertices.
#include "bvh/traverse.hpp"
#include "geometry/half_space.hpp"
#include "geometry/sort.hpp"
#include "mesh/posed.hpp"
#include "mesh/splat_data.hpp"
#include "scene/scene_data.hpp"

#include <raypick/overloaded.hpp>

namespace raypick {

using namespace detail;

namespace {

std::optional<Box> quick_bounds(const Shape& shape, const Transform& to_world) {
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        // The box round a turned box would be too large for an ellipsoid.
        const Mat3 rows = glm::transpose(Mat3{to_world.matrix});
        const Vec3 half = sphere->radius * Vec3{norm(rows[0]), norm(rows[1]), norm(rows[2])};
        const Vec3 center{to_world.matrix * Vec4{sphere->center, 1}};
        return Box{center - half, center + half};
    }
    const std::optional<Box> box = extent_of(shape).bounds;
    return box ? std::optional{bounds(*box, from_local(shape, to_world))} : std::nullopt;
}

struct BoundedPart {
    const Shape* shape;
    Transform to_world;
    Box quick;
};

void gather_parts(const Object& object, std::vector<BoundedPart>& parts) {
    for (const Part& part : object.parts) {
        const Transform to_world = object.transform * part.transform;
        if (const std::optional<Box> box = quick_bounds(part.shape, to_world))
            parts.push_back({&part.shape, to_world, *box});
    }
}

void include_vertex(std::optional<Box>& sum, const Mat4& to_world, const Vec3& vertex) {
    const Vec3 point{to_world * Vec4{vertex, 1}};
    include(sum, Box{point, point});
}

/// Branch and bound for a posed mesh's furthest vertex along one world axis, which skins few of the others.
struct FurthestVertex {
    const MeshData& mesh;
    const Mat4& to_world;
    std::optional<Box>& sum;
    /// How many more triangles may be opened. On a flat side they all tie, and a plain loop is quicker.
    std::ptrdiff_t budget;
    int axis = 0;
    double sign = 1;

    [[nodiscard]] double rank(const Box& box) const {
        return -CenteredBox{box}.greatest(sign * glm::transpose(to_world)[axis]);
    }
    [[nodiscard]] double limit() const {
        if (budget < 0)
            return -infinity;
        return sum ? -sign * (sign > 0 ? sum->max : sum->min)[axis] : infinity;
    }
    void visit(std::uint32_t triangle) {
        --budget;
        for (const std::uint32_t vertex :
             std::span{mesh.topology->indices}.subspan(std::size_t{3} * triangle, 3))
            include_vertex(sum, to_world, vertex_at(mesh, vertex));
    }
};

/// Returns false if it gave up.
bool include_furthest_vertices(std::optional<Box>& sum, const MeshData& mesh, const Mat4& to_world) {
    for (const std::uint32_t vertex : mesh.rig_bounds->loose_vertices)
        include_vertex(sum, to_world, vertex_at(mesh, vertex));
    FurthestVertex search{mesh, to_world, sum, std::ssize(mesh.topology->indices) / 24};
    for (search.axis = 0; search.axis < 3; ++search.axis)
        for (const double sign : {-1, 1}) {
            search.sign = sign;
            traverse_below(mesh.tree, Child::node(0), search, [&](Child child, Node& scratch) -> const Node& {
                return node_at(mesh, child, scratch);
            });
        }
    return search.budget >= 0;
}

void include_vertices(std::optional<Box>& sum, const BoundedPart& part) {
    const Mat4 to_world = from_local(*part.shape, part.to_world).matrix;
    const auto add = [&](const Vec3& vertex) { include_vertex(sum, to_world, vertex); };
    const auto add_each = [&](const Vertices& vertices, const std::vector<std::uint32_t>* only,
                              const auto& at) {
        if (only != nullptr)
            std::ranges::for_each(*only, add, at);
        else
            for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex)
                add(at(vertex));
    };
    std::visit(
        Overloaded{[&](const Mesh& mesh) {
                       const MeshData& data = mesh.detail_data();
                       if (data.pose && !data.tree.empty() && include_furthest_vertices(sum, data, to_world))
                           return;
                       add_each(*data.vertices, data.topology->is_submesh ? &data.topology->indices : nullptr,
                                [&](std::uint32_t vertex) { return vertex_at(data, vertex); });
                   },
                   [&](const OneOf<Lines, Points> auto& wire) {
                       const WireData& data = wire.detail_data();
                       add_each(*data.vertices, data.is_subset ? data.indices.get() : nullptr,
                                [&](std::uint32_t vertex) { return (*data.vertices)[vertex]; });
                   },
                   [&](const Billboards& billboards) {
                       for (const Billboard& billboard : billboards.all())
                           include_vertex(sum, part.to_world.matrix, billboard.center);
                   },
                   [&](const Splats& splats) {
                       const SplatData& data = splats.detail_data();
                       for (std::size_t primitive = 0; primitive < data.primitive_count; ++primitive)
                           add(data[primitive].center());
                   },
                   // For these, `quick_bounds` is tight under any rotation.
                   [&](const OneOf<Plane, Sphere, Box> auto&) { include(sum, part.quick); }},
        *part.shape);
}

/// The outermost parts go first, so that of many instances most are inside by their turn and are not read.
std::optional<Box> tight_bounds_of(std::vector<BoundedPart> parts) {
    std::optional<Box> all;
    for (const BoundedPart& part : parts)
        include(all, part.quick);
    sort_by(parts, [&](const BoundedPart& part) {
        return smallest(lower(part.quick.min - all->min, all->max - part.quick.max));
    });
    std::optional<Box> sum;
    for (const BoundedPart& part : parts)
        if (!sum || !encloses(*sum, part.quick))
            include_vertices(sum, part);
    return sum;
}

} // namespace

std::optional<Box> bounds(const Object& object) {
    std::optional<Box> sum;
    for (const Part& part : object.parts)
        include(sum, quick_bounds(part.shape, object.transform * part.transform));
    return sum;
}

std::optional<Box> Scene::bounds() const {
    std::optional<Box> sum;
    for (const auto& [id, entry] : data_->entries)
        include(sum, raypick::bounds(entry.object));
    return sum;
}

std::optional<Box> tight_bounds(const Object& object) {
    std::vector<BoundedPart> parts;
    gather_parts(object, parts);
    return tight_bounds_of(std::move(parts));
}

std::optional<Box> tight_bounds(const Scene& scene) {
    std::vector<BoundedPart> parts;
    for (const auto& [id, entry] : scene.detail_data().entries)
        gather_parts(entry.object, parts);
    return tight_bounds_of(std::move(parts));
}

} // namespace raypick
