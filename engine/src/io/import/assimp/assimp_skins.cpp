#if RAYPICK_WITH_ASSIMP

#include "io/import/assimp/assimp_skins.hpp"

#include "io/import/assimp/assimp_scene.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace raypick::io {
namespace {

Skin import_skin(const aiMesh& mesh, std::uint32_t own_node, const NodesByName& nodes) {
    Skin skin;
    for (const aiBone* bone : std::span{mesh.mBones, mesh.mNumBones}) {
        const auto found = nodes.find(bone->mName.C_Str());
        if (found == nodes.end())
            throw Error{
                fmt::format("a skin follows the bone {}, which is not among its nodes; export it with "
                            "its skeleton",
                            in_quotes(bone->mName.C_Str()))};
        skin.joints.push_back(found->second);
        skin.inverse_binds.push_back(transform_of(bone->mOffsetMatrix, bone->mName));
    }
    skin.joints.push_back(own_node);
    skin.inverse_binds.emplace_back();
    return skin;
}

} // namespace

NodesByName nodes_by_name(const std::vector<ImportedNode>& nodes) {
    NodesByName by_name;
    for (std::uint32_t node = 0; node < nodes.size(); ++node)
        by_name.emplace(nodes[node].name, node);
    return by_name;
}

void import_bone_weights(const aiMesh& mesh, ImportedVertices& vertices) {
    const auto for_each_weight = [&](const auto& take) {
        for (std::uint32_t bone = 0; bone < mesh.mNumBones; ++bone)
            for (const aiVertexWeight& weight :
                 std::span{mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights})
                if (weight.mWeight != 0 && weight.mVertexId < mesh.mNumVertices)
                    take(weight.mVertexId, bone, static_cast<float>(weight.mWeight));
    };
    std::vector<std::size_t> counts(mesh.mNumVertices);
    std::size_t width = 0;
    for_each_weight(
        [&](std::size_t vertex, std::uint32_t, float) { width = std::max(width, ++counts[vertex]); });
    if (width == 0)
        return;
    vertices.joints.assign(width * counts.size(), mesh.mNumBones);
    vertices.weights.assign(width * counts.size(), 0);
    for (std::size_t vertex = 0; vertex < counts.size(); ++vertex)
        vertices.weights[width * vertex] = 1;
    for_each_weight([&](std::size_t vertex, std::uint32_t bone, float weight) {
        const std::size_t slot = width * vertex + --counts[vertex];
        vertices.joints[slot] = bone;
        vertices.weights[slot] = weight;
    });
}

void import_skins(const aiScene& scene, ImportedModel& model) {
    const NodesByName nodes = nodes_by_name(model.nodes);
    for (std::uint32_t node = 0; node < model.nodes.size(); ++node)
        for (MeshUse& use : model.nodes[node].meshes)
            if (const auto& vertices = model.meshes[use.mesh].vertices;
                vertices && !vertices->joints.empty()) {
                use.skin = static_cast<std::uint32_t>(model.skins.size());
                model.skins.push_back(import_skin(*scene.mMeshes[use.mesh], node, nodes));
            }
}

} // namespace raypick::io

#endif
