#include "io/import/vertex_numbering.hpp"

#include "io/import/weld.hpp"

#include <algorithm>
#include <map>

namespace raypick::io {
namespace {

/// Returns the vertices that a sparse target moves, or null for a dense one.
const Indices* moved_vertices(const ImportedVertices& vertices, std::size_t target) {
    return vertices.morph_vertices.empty() || !vertices.morph_vertices[target]
               ? nullptr
               : &*vertices.morph_vertices[target];
}

/// All that moves one vertex, as numbers to compare: each joint and its weight, then each target and its
/// offset.
using Deformation = std::vector<double>;

std::vector<Deformation> deformations_of(const ImportedVertices& vertices) {
    std::vector<Deformation> all(vertices.positions.size());
    const std::size_t width = vertices.joints.size() / all.size();
    for (std::size_t i = 0; i < vertices.joints.size(); ++i)
        all[i / width].insert(all[i / width].end(),
                              {static_cast<double>(vertices.joints[i]), vertices.weights[i]});
    for (std::size_t target = 0; target < vertices.morph_targets.size(); ++target) {
        const Indices* moved = moved_vertices(vertices, target);
        for (std::size_t i = 0; i < vertices.morph_targets[target].size(); ++i)
            if (const Vec3f& offset = vertices.morph_targets[target][i]; offset != Vec3f(0)) {
                Deformation& own = all[moved == nullptr ? i : moved->values[i]];
                own.insert(own.end(), {static_cast<double>(target), offset.x, offset.y, offset.z});
            }
    }
    return all;
}

} // namespace

VertexSources renumber(std::vector<std::uint32_t>& indices) {
    const auto [lowest, highest] = std::minmax_element(indices.begin(), indices.end());
    const std::uint32_t first = *lowest;
    const std::size_t range = std::size_t{*highest} - first + 1;
    std::vector<std::uint32_t> used;
    // A table is quickest, but one for each of many scattered pieces would take quadratic time.
    if (range > 8 * indices.size()) {
        used = indices;
        std::sort(used.begin(), used.end());
        used.erase(std::unique(used.begin(), used.end()), used.end());
        for (std::uint32_t& index : indices)
            index =
                static_cast<std::uint32_t>(std::lower_bound(used.begin(), used.end(), index) - used.begin());
        return used;
    }
    std::vector<std::uint32_t> table(range, 0);
    for (const std::uint32_t index : indices)
        table[index - first] = 1;
    for (std::uint32_t i = 0; i < range; ++i)
        if (table[i] != 0) {
            table[i] = static_cast<std::uint32_t>(used.size());
            used.push_back(first + i);
        }
    for (std::uint32_t& index : indices)
        index = table[index - first];
    return used;
}

VertexSources weld_vertices(Primitives& primitives, const ImportedVertices& vertices) {
    Welded welded = weld(vertices.positions);
    std::vector<std::uint32_t>& numbers = welded.numbers;
    VertexSources sources = std::move(welded.sources);
    if (sources.size() < numbers.size() && (!vertices.joints.empty() || !vertices.morph_targets.empty())) {
        const std::vector<Deformation> deformations = deformations_of(vertices);
        std::map<std::pair<std::uint32_t, Deformation>, std::uint32_t> split;
        for (std::uint32_t vertex = 0; vertex < numbers.size(); ++vertex) {
            if (deformations[vertex] == deformations[sources[numbers[vertex]]])
                continue;
            const auto [entry, is_new] = split.try_emplace({numbers[vertex], deformations[vertex]},
                                                           static_cast<std::uint32_t>(sources.size()));
            if (is_new)
                sources.push_back(vertex);
            numbers[vertex] = entry->second;
        }
    }
    for (auto* list : {&primitives.corners, &primitives.segment_ends, &primitives.points})
        for (std::uint32_t& index : *list)
            index = numbers[index];
    return sources;
}

VertexSources keep_numbers(std::span<const std::uint32_t> indices, std::size_t vertex_count) {
    VertexSources sources(vertex_count, indices.front());
    for (const std::uint32_t index : indices)
        sources[index] = index;
    return sources;
}

Rig gather_rig(const ImportedVertices& vertices, const VertexSources& sources) {
    const std::size_t width = vertices.joints.size() / vertices.positions.size();
    Rig rig{gather(vertices.joints, sources, width), gather(vertices.weights, sources, width)};
    rig.morph_vertices.resize(vertices.morph_vertices.size());
    std::vector<std::vector<std::uint32_t>> copies(rig.morph_vertices.empty() ? 0
                                                                              : vertices.positions.size());
    for (std::uint32_t vertex = 0; vertex < sources.size() && !copies.empty(); ++vertex)
        copies[sources[vertex]].push_back(vertex);
    for (std::size_t target = 0; target < vertices.morph_targets.size(); ++target) {
        const Indices* moved = moved_vertices(vertices, target);
        if (moved == nullptr) {
            rig.morph_targets.emplace_back(gather(vertices.morph_targets[target], sources));
            continue;
        }
        std::map<std::uint32_t, Vec3f> offsets;
        for (std::size_t i = 0; i < moved->values.size(); ++i)
            for (const std::uint32_t vertex : copies[moved->values[i]])
                offsets.emplace_hint(offsets.end(), vertex, vertices.morph_targets[target][i]);
        Indices& indices = rig.morph_vertices[target].emplace(std::vector<std::uint32_t>{});
        Positions& positions = rig.morph_targets.emplace_back(std::vector<Vec3f>{});
        for (const auto& [vertex, offset] : offsets) {
            indices.values.push_back(vertex);
            positions.values.push_back(offset);
        }
    }
    return rig;
}

} // namespace raypick::io
