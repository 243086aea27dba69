/// Reads the base color and the opacity of FBX materials, with their textures.
#pragma once

#include "io/import/fbx/object_graph.hpp"
#include "io/import/imported_model.hpp"

namespace raypick::io::fbx {

struct MaterialUse {
    /// In `ImportedModel::materials`.
    std::uint32_t index = 0;
    /// The name of the one set of UVs that its textures take.
    std::string_view uv_set{};
};

/// Adds each material and each image to the model once.
class MaterialTable {
public:
    MaterialTable(ObjectGraph& graph, std::filesystem::path folder, const LoadStep& step,
                  ImportedModel& model);

    const MaterialUse& add(const Object& material);

private:
    MaterialUse read(const Object& material);
    std::uint32_t image_of(const Object& texture);

    ObjectGraph* graph_;
    std::filesystem::path folder_;
    const LoadStep* step_;
    ImportedModel* model_;
    std::map<const Object*, MaterialUse> materials_;
    /// Both are by file name. Of the videos that share a file, only one holds its bytes.
    std::map<std::string_view, std::uint32_t> images_;
    std::map<std::string_view, const Record*> embedded_;
};

/// Whether a material's property of that name has a say in its opacity.
[[nodiscard]] bool is_opacity_property(std::string_view name);

} // namespace raypick::io::fbx
