#include "render/detail_levels.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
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

/// Vertex clustering (Rossignac and Borrel, 1993): the vertices in each cell of a grid become one.
CoarseMesh cluster(const MeshView& mesh, const Vec3& grid_corner, double cell) {
    struct Sum {
        Vec3 position{0};
        Vec3f normal{0};
        std::uint32_t count = 0;
    };
    std::vector<Sum> sums;
    std::unordered_map<std::uint32_t, std::uint32_t> cluster_of_cell;
    std::vector<std::uint32_t> cluster_of_vertex(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec3 position{mesh.positions[i]};
        const glm::uvec3 at{glm::clamp((position - grid_corner) / cell, 0.0, 1023.0)};
        const auto [entry, is_new] = cluster_of_cell.try_emplace(at.x | at.y << 10U | at.z << 20U,
                                                                 static_cast<std::uint32_t>(sums.size()));
        if (is_new)
            sums.emplace_back();
        Sum& sum = sums[entry->second];
        sum.position += position;
        if (!mesh.normals.empty())
            sum.normal += mesh.normals[i];
        ++sum.count;
        cluster_of_vertex[i] = entry->second;
    }

    CoarseMesh coarse{.error = 0.3 * cell};
    for (const Sum& sum : sums) {
        coarse.positions.emplace_back(sum.position / static_cast<double>(sum.count));
        if (!mesh.normals.empty())
            coarse.normals.push_back(sum.normal / static_cast<float>(sum.count));
    }
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const std::array corners{cluster_of_vertex[mesh.indices[i]], cluster_of_vertex[mesh.indices[i + 1]],
                                 cluster_of_vertex[mesh.indices[i + 2]]};
        if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0])
            coarse.indices.insert(coarse.indices.end(), corners.begin(), corners.end());
    }
    return coarse;
}

} // namespace

std::vector<Vec3f> smooth_normals(std::span<const Vec3f> positions, std::span<const std::uint32_t> indices) {
    // Weighted by area, so that a machine part's large flat faces stay flat beside their small bevels.
    std::vector<Vec3> sums(positions.size(), Vec3{0});
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vec3 normal = area_normal(positions, indices.subspan(i, 3));
        for (const std::uint32_t corner : indices.subspan(i, 3))
            sums[corner] += normal;
    }
    std::vector<Vec3f> normals(positions.size());
    std::transform(sums.begin(), sums.end(), normals.begin(),
                   [](const Vec3& sum) { return sum == Vec3{0} ? Vec3f{0} : Vec3f{glm::normalize(sum)}; });

    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vec3 normal = area_normal(positions, indices.subspan(i, 3));
        const double least = crease_cosine * glm::length(normal);
        for (const std::uint32_t corner : indices.subspan(i, 3))
            if (glm::dot(normal, Vec3{normals[corner]}) < least)
                normals[corner] = Vec3f{0};
    }
    return normals;
}

std::vector<CoarseMesh> coarse_copies(const MeshView& mesh, const Box& bounds) {
    const auto size_of = [&](const auto& copy) {
        return mesh.indices.empty() ? copy.positions.size() : copy.indices.size() / 3;
    };
    const Vec3 extent = bounds.max - bounds.min;
    const double longest = std::max({extent.x, extent.y, extent.z});

    std::vector<CoarseMesh> copies;
    MeshView finer = mesh;
    for (std::size_t cells = 512; cells >= 4 && longest > 0; cells /= 2) {
        // A surface has about as many triangles as this on such a grid, so nothing would be saved.
        if (size_of(finer) < 4 * cells * cells)
            continue;
        CoarseMesh coarse = cluster(finer, bounds.min, longest / static_cast<double>(cells));
        if (size_of(coarse) == 0 || 2 * size_of(coarse) > size_of(finer))
            continue;
        const CoarseMesh& kept = copies.emplace_back(std::move(coarse));
        finer = {kept.positions, kept.normals, kept.indices};
    }
    return copies;
}

std::vector<Sphere> chunk_bounds(std::span<const Vec3f> positions, std::span<const std::uint32_t> indices) {
    constexpr std::size_t run = 3 * chunk_triangles;
    std::vector<Sphere> spheres;
    for (std::size_t first = 0; first < indices.size() && indices.size() > 12 * run; first += run) {
        Vec3f low = positions[indices[first]];
        Vec3f high = low;
        for (const std::uint32_t corner : indices.subspan(first, std::min(run, indices.size() - first))) {
            low = glm::min(low, positions[corner]);
            high = glm::max(high, positions[corner]);
        }
        spheres.emplace_back((Vec3{low} + Vec3{high}) / 2.0, glm::distance(Vec3{low}, Vec3{high}) / 2);
    }
    return spheres;
}

std::vector<std::uint32_t> pack_normals(std::span<const Vec3f> normals) {
    const auto ten_bits = [](float value) {
        return static_cast<std::uint32_t>(static_cast<std::int32_t>(value * 511)) & 1023U;
    };
    std::vector<std::uint32_t> packed(normals.size());
    std::transform(normals.begin(), normals.end(), packed.begin(), [&](const Vec3f& normal) {
        return ten_bits(normal.x) | ten_bits(normal.y) << 10U | ten_bits(normal.z) << 20U;
    });
    return packed;
}

} // namespace raypick::render
