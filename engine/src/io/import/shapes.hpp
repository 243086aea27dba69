/// Builds the engine's shapes from a model's meshes.
#pragma once

#include "io/import/materials.hpp"

namespace raypick::io {

struct BuiltShape {
    Shape shape;
    /// As in `Binding`.
    Transform offset{};
    std::optional<Mesh> carrier{};
    std::optional<Color> color{};
    std::shared_ptr<const Appearance> appearance{};
    SharedSpan<std::string> material_names{};
};

/// Builds each mesh once, when it is first asked for, and empties its primitives.
class ShapeBuilder {
public:
    ShapeBuilder(ImportedModel& model, const LoadStep& step);

    /// Returns the mesh, lines and points, or the splats, as far as there are any.
    const std::vector<BuiltShape>& shapes(std::uint32_t mesh);

private:
    /// What is known of a list of vertices, which several meshes may use.
    struct Buffer {
        std::size_t users = 0;
        bool has_missing = false;
        /// These are made when a part first shares them. The shapes have no primitives.
        VertexSources all{};
        std::optional<Mesh> mesh{};
        std::optional<Lines> lines{};
        Transform offset{};
    };

    std::vector<BuiltShape> build(ImportedMesh& mesh);
    /// `unwelded` holds the polygons' corners as they were before welding, or nothing.
    BuiltShape build_polygons(ImportedMesh& mesh, const VertexSources& sources,
                              const std::vector<std::uint32_t>& unwelded);
    BuiltShape build_submesh(ImportedMesh& mesh, Buffer& buffer);
    BuiltShape build_shared_lines(ImportedMesh& mesh, Buffer& buffer);
    BuiltShape dressed(BuiltShape built, const PartSurface& surface);

    ImportedModel* model_;
    const LoadStep* step_;
    Materials materials_;
    /// By mesh.
    std::map<std::uint32_t, std::vector<BuiltShape>> built_;
    std::map<const ImportedVertices*, Buffer> buffers_;
};

} // namespace raypick::io
