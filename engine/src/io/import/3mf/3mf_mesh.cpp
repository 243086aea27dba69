#include "io/import/3mf/3mf_mesh.hpp"

#include "io/import/3mf/xml_part.hpp"
#include "io/import/text_lines.hpp"
#include "io/import/vertex_numbering.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace raypick::io {

ImportedMesh read_3mf_mesh(const pugi::xml_node& mesh) {
    ImportedVertices vertices;
    Primitives triangles;
    for (const pugi::xml_node& vertex : core_child(mesh, "vertices").children())
        if (is_core(vertex, "vertex"))
            vertices.positions.emplace_back(number_attribute(vertex, "x"), number_attribute(vertex, "y"),
                                            number_attribute(vertex, "z"));
    for (const pugi::xml_node& triangle : core_child(mesh, "triangles").children()) {
        const auto corner = [&](const char* name) { return to_index(number_attribute(triangle, name)); };
        if (is_core(triangle, "triangle"))
            triangles.add_face(std::array{corner("v1"), corner("v2"), corner("v3")},
                               vertices.positions.size());
    }
    return {std::make_shared<const ImportedVertices>(std::move(vertices)), std::move(triangles),
            Numbering::weld};
}

std::vector<ImportedMesh> split_off_volumes(ImportedMesh& mesh, std::span<const VolumeRange> ranges) {
    std::vector<std::uint32_t>& sizes = mesh.primitives.polygon_sizes;
    const auto copy_face = [&](std::size_t face, std::vector<std::uint32_t>& to) {
        const auto corners = std::span{mesh.primitives.corners}.subspan(3 * face, 3);
        to.insert(to.end(), corners.begin(), corners.end());
    };
    std::vector<ImportedMesh> volumes;
    for (const auto& [volume, first, last] : ranges) {
        if (volume.solid)
            continue;
        if (first > last || last >= sizes.size())
            throw Error{fmt::format("the slicer's volume {} takes triangles {} to {}, but its mesh has {}",
                                    in_quotes(volume.name), first, last, sizes.size())};
        Primitives triangles;
        for (std::uint32_t face = first; face <= last; ++face) {
            if (std::exchange(sizes[face], 0U) == 0)
                throw Error{fmt::format("two of the slicer's volumes take triangle {}", face)};
            copy_face(face, triangles.corners);
            triangles.polygon_sizes.push_back(3);
        }
        ImportedVertices vertices{gather(mesh.vertices->positions, renumber(triangles.corners))};
        volumes.push_back({std::make_shared<const ImportedVertices>(std::move(vertices)),
                           std::move(triangles), Numbering::weld, mesh.material, volume.name});
    }
    if (volumes.empty())
        return volumes;
    std::vector<std::uint32_t> solid;
    for (std::size_t face = 0; face < sizes.size(); ++face)
        if (sizes[face] > 0)
            copy_face(face, solid);
    mesh.primitives.corners = std::move(solid);
    return volumes;
}

} // namespace raypick::io
