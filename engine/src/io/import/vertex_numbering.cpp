#include "io/import/vertex_numbering.hpp"

#include "io/import/weld.hpp"

#include <algorithm>
#include <map>

namespace raypick::io {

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
    if (!vertices.joints.empty()) {
        const std::size_t width = vertices.joints.size() / numbers.size();
        const auto influences = [&](std::uint32_t vertex) {
            return std::pair{gather(vertices.joints, {&vertex, 1}, width),
                             gather(vertices.weights, {&vertex, 1}, width)};
        };
        std::map<std::pair<std::uint32_t, decltype(influences(0))>, std::uint32_t> split;
        for (std::uint32_t vertex = 0; vertex < numbers.size(); ++vertex) {
            if (influences(vertex) == influences(sources[numbers[vertex]]))
                continue;
            const auto [entry, is_new] = split.try_emplace({numbers[vertex], influences(vertex)},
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

} // namespace raypick::io
