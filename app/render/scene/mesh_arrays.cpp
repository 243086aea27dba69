#include "render/scene/mesh_arrays.hpp"

#include <raypick/overloaded.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace raypick::render {
namespace {

/// The cosine of 38 degrees: a vertex with a triangle that turns further from the mean is on a crease.
constexpr double crease_cosine = 0.79;

/// As long as twice the area. In double, where products of floats neither vanish nor overflow.
Vec3 area_normal(std::span<const Vec3f> positions, std::span<const std::uint32_t> corners) {
    const Vec3 a{positions[corners[0]]};
    return glm::cross(Vec3{positions[corners[1]]} - a, Vec3{positions[corners[2]]} - a);
}

std::vector<std::uint32_t> numbers_below(std::size_t count) {
    std::vector<std::uint32_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
}

/// A vertex for each of these places in the indices, and no indices.
MeshArrays with_corners(const MeshArrays& mesh, std::span<const std::uint32_t> corners) {
    const std::vector<std::uint32_t> vertices = gather(mesh.indices, corners);
    return {.primitive = mesh.primitive,
            .positions = gather(mesh.positions, vertices),
            .normals = gather(mesh.normals, vertices),
            .uvs = mesh.corner_uvs.empty() ? gather(mesh.uvs, vertices) : gather(mesh.corner_uvs, corners),
            .opacity_uvs = mesh.corner_opacity_uvs.empty() ? gather(mesh.opacity_uvs, vertices)
                                                           : gather(mesh.corner_opacity_uvs, corners),
            .colors = gather(mesh.colors, vertices),
            .rig = mesh.rig,
            .rig_vertices = mesh.rig != nullptr && mesh.rig_vertices.empty()
                                ? std::vector{vertices}
                                : gather(mesh.rig_vertices, vertices),
            .triangle_materials = mesh.triangle_materials};
}

/// The same triangles, with one vertex for each pair of a vertex and a corner's UVs that they use.
MeshArrays reindexed(const MeshArrays& mesh) {
    struct Key {
        std::uint32_t vertex;
        Vec2f uv;
        Vec2f opacity_uv;

        bool operator==(const Key&) const = default;
    };
    const auto hash = [](const Key& key) {
        return key.vertex ^
               std::hash<float>{}(key.uv.x + 3 * key.uv.y + key.opacity_uv.x + 5 * key.opacity_uv.y);
    };
    std::unordered_map<Key, std::uint32_t, decltype(hash)> numbers;
    std::vector<std::uint32_t> corners;
    std::vector<std::uint32_t> indices(mesh.indices.size());
    for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
        const Key key{mesh.indices[corner], mesh.corner_uvs.empty() ? Vec2f{0} : mesh.corner_uvs[corner],
                      mesh.corner_opacity_uvs.empty() ? Vec2f{0} : mesh.corner_opacity_uvs[corner]};
        const auto [entry, is_new] = numbers.try_emplace(key, static_cast<std::uint32_t>(corners.size()));
        if (is_new)
            corners.push_back(corner);
        indices[corner] = entry->second;
    }
    MeshArrays result = with_corners(mesh, corners);
    result.indices = std::move(indices);
    return result;
}

} // namespace

MeshArrays arrays_of(const Shape& shape, const io::Appearance* appearance) {
    MeshArrays arrays = std::visit(
        Overloaded{[](const Mesh& mesh) {
                       return MeshArrays{
                           .positions = mesh.positions(), .indices = mesh.indices(), .rig = mesh.rig()};
                   },
                   [](const Lines& lines) {
                       return MeshArrays{Primitive::lines, lines.positions(), lines.indices()};
                   },
                   [](const Points& points) {
                       return MeshArrays{Primitive::points, points.positions(), points.indices()};
                   },
                   [](const OneOf<Plane, Sphere, Box, Billboards, Splats> auto&) { return MeshArrays{}; }},
        shape);
    if (appearance != nullptr) {
        const bool per_corner = appearance->uv_layout == UvLayout::per_corner;
        (per_corner ? arrays.corner_uvs : arrays.uvs) = std::span{appearance->uvs};
        (per_corner ? arrays.corner_opacity_uvs : arrays.opacity_uvs) = std::span{appearance->opacity_uvs};
        arrays.colors = appearance->colors;
        arrays.triangle_materials = std::span{appearance->triangle_materials};
    }
    return arrays;
}

MeshArrays unindexed(const MeshArrays& mesh, std::span<const std::uint32_t> primitives) {
    const auto size = static_cast<std::uint32_t>(mesh.primitive);
    std::vector<std::uint32_t> corners(primitives.size() * size);
    for (std::uint32_t i = 0; i < corners.size(); ++i)
        corners[i] = primitives[i / size] * size + i % size;
    MeshArrays result = with_corners(mesh, corners);
    result.triangle_materials = gather(mesh.triangle_materials, primitives);
    return result;
}

MeshArrays unindexed(const MeshArrays& mesh) {
    return unindexed(mesh, numbers_below(mesh.primitive_count()));
}

MeshArrays drawable(MeshArrays mesh) {
    if (mesh.primitive != Primitive::triangles)
        return mesh.indices.empty() ? mesh : unindexed(mesh);
    // Many parts may each use a few of the same vertices, and must not each pay for all of them.
    if (mesh.positions.size() > mesh.indices.size())
        mesh = reindexed(mesh);
    else if (mesh.rig != nullptr)
        mesh.rig_vertices = numbers_below(mesh.positions.size());
    // The normals come before the vertices are split, so that they stay smooth across the texture's seams.
    mesh.normals = smooth_normals(mesh.positions, mesh.indices);
    return mesh.corner_uvs.empty() && mesh.corner_opacity_uvs.empty() ? mesh : reindexed(mesh);
}

MeshArrays feature_edges(const MeshArrays& mesh) {
    struct Side {
        std::array<std::array<float, 3>, 2> ends;
        Vec3f normal;
    };
    const std::span<const std::uint32_t> indices = mesh.indices;
    std::vector<Side> sides;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vec3 normal = area_normal(mesh.positions, indices.subspan(i, 3));
        const auto end = [&](std::size_t corner) {
            const Vec3f& position = mesh.positions[indices[i + corner % 3]];
            return std::array{position.x, position.y, position.z};
        };
        for (std::size_t corner = 0; corner < 3 && normal != Vec3{0}; ++corner)
            sides.push_back({{std::min(end(corner), end(corner + 1)), std::max(end(corner), end(corner + 1))},
                             Vec3f{glm::normalize(normal)}});
    }
    std::ranges::sort(sides, {}, &Side::ends);

    std::vector<Vec3f> ends;
    for (auto first = sides.begin(), last = first; first != sides.end(); first = last) {
        last = std::find_if(first, sides.end(), [&](const Side& side) { return side.ends != first->ends; });
        if (last - first != 2 || glm::dot(first[0].normal, first[1].normal) < crease_cosine)
            for (const auto& [x, y, z] : first->ends)
                ends.emplace_back(x, y, z);
    }
    return {.primitive = Primitive::lines, .positions = std::move(ends)};
}

std::vector<Vec3f> smooth_normals(std::span<const Vec3f> positions, std::span<const std::uint32_t> indices) {
    // Weighted by area, so that a machine part's large flat faces stay flat beside their small bevels.
    std::vector<Vec3> sums(positions.size(), Vec3{0});
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vec3 normal = area_normal(positions, indices.subspan(i, 3));
        for (const std::uint32_t corner : indices.subspan(i, 3))
            sums[corner] += normal;
    }
    std::vector<Vec3f> normals(positions.size());
    std::ranges::transform(sums, normals.begin(), [](const Vec3& sum) {
        return sum == Vec3{0} ? Vec3f{0} : Vec3f{glm::normalize(sum)};
    });

    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vec3 normal = area_normal(positions, indices.subspan(i, 3));
        const double least = crease_cosine * glm::length(normal);
        for (const std::uint32_t corner : indices.subspan(i, 3))
            if (glm::dot(normal, Vec3{normals[corner]}) < least)
                normals[corner] = Vec3f{0};
    }
    return normals;
}

} // namespace raypick::render
