/// Reads FBX 7 as far as picking needs it. No packaged library does: Assimp drops the tangents of curves, and
/// its versions disagree on transforms.
#include "io/files.hpp"
#include "io/import/fbx/animations.hpp"
#include "io/import/fbx/meshes.hpp"
#include "io/import/formats.hpp"

#include <raypick/io/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace raypick::io::fbx {
namespace {

/// Returns the geometries of a model that become parts. NURBS curves are guides for rigs, which no renderer
/// draws.
std::vector<const Object*> drawn_geometries(const Object& model, ObjectGraph& graph) {
    std::vector<const Object*> geometries = graph.sources(model, "Geometry");
    std::erase_if(geometries, [](const Object* geometry) { return geometry->subclass == "NurbsCurve"; });
    for (const Object* geometry : geometries)
        if (geometry->subclass != "Mesh" && geometry->subclass != "Line")
            throw Error{fmt::format(
                "it is a {}, which raypick does not read; convert it to polygons, and export the file again",
                in_quotes(geometry->subclass))};
    return geometries;
}

ImportedModel import_scene(ObjectGraph& graph, const std::filesystem::path& folder, const LoadStep& step) {
    Hierarchy hierarchy = read_hierarchy(graph);
    ImportedModel model;
    std::vector<std::vector<const Object*>> geometries;
    for (std::size_t index = 0; index < hierarchy.models.size(); ++index) {
        const Object& object = *hierarchy.models[index];
        Node& node = hierarchy.rest.nodes[index];
        object.naming([&] {
            if (!geometries.emplace_back(drawn_geometries(object, graph)).empty())
                node.geometric = read_geometric_transform(object);
        });
        // A file that went through Assimp keeps the nodes that it made up for pivots.
        const bool is_helper = object.name.find("$AssimpFbx$") != std::string_view::npos;
        model.nodes.push_back({.name = std::string{object.name},
                               .parent = node.parent,
                               .role = is_helper ? NodeRole::helper : NodeRole::ordinary});
    }
    MeshTable meshes{graph, hierarchy, folder, step, model};
    for (std::uint32_t node = 0; node < geometries.size(); ++node)
        for (const Object* geometry : geometries[node]) {
            step.report(node, geometries.size());
            hierarchy.models[node]->naming([&] { meshes.attach(*geometry, node); });
        }
    std::vector<NodeState> states = node_states(hierarchy.rest);
    for (std::size_t node = 0; node < states.size(); ++node)
        model.nodes[node].state = std::move(states[node]);
    model.animations = read_animations(hierarchy, model, graph);
    return model;
}

} // namespace
} // namespace raypick::io::fbx

namespace raypick::io {

ImportedModel read_fbx(const std::filesystem::path& path, const LoadStep& step) {
    const std::string bytes = read_file(path, limits::model_file_bytes, step.slice(0, 0.2));
    const auto parse = bytes.starts_with(fbx::binary_magic) ? fbx::parse_binary : fbx::parse_text;
    const fbx::File file = parse(bytes, step.slice(0.2, 0.4));
    fbx::ObjectGraph graph{file, Allowance{bytes.size()}};
    return fbx::import_scene(graph, path.parent_path(), step.slice(0.4, 1));
}

} // namespace raypick::io
