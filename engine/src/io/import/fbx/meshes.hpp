/// Makes the meshes of FBX geometries: one for each material that a model gives a geometry's polygons.
#pragma once

#include "io/import/fbx/deformers.hpp"
#include "io/import/fbx/fbx_materials.hpp"
#include "io/import/fbx/polygons.hpp"

namespace raypick::io::fbx {

/// Reads each geometry once, and shares a mesh among the nodes that give it the same material.
class MeshTable {
public:
    MeshTable(ObjectGraph& graph, Hierarchy& hierarchy, const std::filesystem::path& folder,
              const LoadStep& step, ImportedModel& model)
        : graph_{&graph}, hierarchy_{&hierarchy}, model_{&model}, materials_{graph, folder, step, model} {}

    /// Gives a node of the model the meshes of a geometry, with their skin and blend channels.
    void attach(const Object& geometry, std::uint32_t node);

private:
    struct Geometry {
        Polygons polygons{};
        Deformers deformers{};
        /// By layer, with one for each corner.
        std::map<const Record*, std::vector<Vec2f>> uvs{};
        /// By piece and material.
        std::map<std::pair<const Piece*, const Object*>, std::uint32_t> meshes{};
    };

    Geometry& read(const Object& object);
    std::uint32_t mesh_of(const Object& object, const Piece& piece, const Object* material);
    std::optional<std::uint32_t> add_skin(const Skin& shared, std::uint32_t node);

    ObjectGraph* graph_;
    Hierarchy* hierarchy_;
    ImportedModel* model_;
    MaterialTable materials_;
    std::map<const Object*, Geometry> geometries_;
};

} // namespace raypick::io::fbx
