#include "io/import/formats.hpp"
#include "io/import/gltf/gltf_animations.hpp"
#include "io/import/gltf/gltf_materials.hpp"
#include "io/import/gltf/gltf_meshes.hpp"
#include "io/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace raypick::io {
namespace {

/// Some exporters leave rounding in a matrix's last row.
Transform affine_from(const double* numbers) {
    Transform transform;
    for (int column = 0; column < 4; ++column)
        for (int row = 0; row < 3; ++row)
            transform.matrix[column][row] = numbers[4 * column + row];
    return transform;
}

/// A null pointer stands for the default. So does a zero rotation, which exporters write for none.
Trs trs_from(const double* translation, const double* rotation, const double* scale) {
    Trs trs;
    if (translation != nullptr)
        trs.translation = {translation[0], translation[1], translation[2]};
    if (rotation != nullptr && std::any_of(rotation, rotation + 4, [](double number) { return number != 0; }))
        trs.rotation = {rotation[0], rotation[1], rotation[2], rotation[3]};
    if (scale != nullptr)
        trs.scale = {scale[0], scale[1], scale[2]};
    return trs;
}

Placement node_placement(GltfValue node) {
    if (node["matrix"])
        return affine_from(
            node["matrix"].numbers_or({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}).data());
    return trs_from(node["translation"].numbers_or({0, 0, 0}).data(),
                    node["rotation"].numbers_or({0, 0, 0, 1}).data(),
                    node["scale"].numbers_or({1, 1, 1}).data());
}

class GltfReader {
public:
    GltfReader(const GltfFile& file, ImportedModel& model, const LoadStep& step)
        : file_{&file}, nodes_{file["nodes"]}, model_{&model}, step_{&step}, accessors_{file},
          meshes_{file, accessors_, model, step}, copies_(nodes_.size()) {}

    void read() {
        const GltfFile& file = *file_;
        std::vector<bool> is_child(nodes_.size());
        for (const GltfValue node : nodes_.items())
            for (const GltfValue child : node["children"].items())
                is_child[checked_index(child.whole(), nodes_.size(), "node")] = true;
        const bool has_scene = file["scenes"].size() > 0;
        if (has_scene)
            for (const GltfValue node : file["scenes"].at(file["scene"].whole(), "scene")["nodes"].items())
                add_tree(node.whole(), NodeRole::ordinary);
        // Nodes outside the scene may still be joints. A file with no scene shows them all.
        for (std::uint32_t node = 0; node < is_child.size(); ++node)
            if (!is_child[node] && copies_[node].empty())
                add_tree(node, has_scene ? NodeRole::helper : NodeRole::ordinary);
        for (const GltfValue skin : file["skins"].items())
            at_place([&] { return fmt::format("skin {}", model_->skins.size()); }, [&] { add_skin(skin); });
        read_gltf_animations(file, copies_, accessors_, *model_);
    }

private:
    /// Counts a node that the file does not list: an instance, or the copy of one that has a second parent.
    void count_instances(std::size_t count) { check_instance_count(instances_ += count); }

    void add_tree(std::uint32_t root, NodeRole role) {
        struct Visit {
            std::uint32_t node;
            std::optional<std::uint32_t> parent;
            std::size_t depth;
        };
        for (std::vector<Visit> pending{{root, std::nullopt, 0}}; !pending.empty();) {
            const Visit visit = pending.back();
            pending.pop_back();
            const GltfValue node = nodes_.at(visit.node, "node");
            const std::vector<GltfValue> children = node["children"].items();
            if (visit.depth > nodes_.size())
                throw Error{fmt::format("node {} is its own ancestor", visit.node)};
            if (!copies_[visit.node].empty())
                count_instances(1 + children.size());
            const auto index = static_cast<std::uint32_t>(model_->nodes.size());
            copies_[visit.node].push_back(index);
            model_->nodes.push_back(
                {std::string{node["name"].text()}, visit.parent, {node_placement(node)}, {}, role});
            NodeState& state = model_->nodes.back().state;
            state.visible = node.extension("KHR_node_visibility")["visible"].boolean(true);
            state.selectable = node.extension("KHR_node_selectability")["selectable"].boolean(true);
            if (node["mesh"] && role == NodeRole::ordinary)
                add_mesh(node, index);
            for (std::size_t child = children.size(); child-- > 0;)
                pending.push_back({children[child].whole(), index, visit.depth + 1});
        }
    }

    void add_mesh(GltfValue node, std::uint32_t index) {
        stop_if_cancelled(step_->build());
        std::vector<MeshUse> uses;
        for (const std::uint32_t primitive : meshes_.primitives_of(node["mesh"].whole())) {
            const auto& vertices = model_->meshes[primitive].vertices;
            uses.push_back({primitive});
            if (node["skin"] && vertices && !vertices->joints.empty())
                uses.back().skin = checked_index(node["skin"].whole(), (*file_)["skins"].size(), "skin");
        }
        const GltfValue mesh = (*file_)["meshes"].at(node["mesh"].whole(), "mesh");
        const std::vector<double> weights = (node["weights"].size() > 0 ? node : mesh)["weights"].numbers();
        accessors_.spend(weights.size());
        for (const double weight : weights)
            model_->nodes[index].state.morph_weights.push_back(static_cast<float>(weight));

        const Attributes instancing = node.extension("EXT_mesh_gpu_instancing")["attributes"].named_indices();
        if (!instancing.empty() && node["skin"])
            throw Error{fmt::format(
                "the skinned node {} has instances of EXT_mesh_gpu_instancing, which raypick does not read",
                in_quotes(node["name"].text()))};
        if (!instancing.empty())
            return add_instances(instancing, index, uses);
        check_part_count(parts_ += uses.size());
        model_->nodes[index].meshes = std::move(uses);
    }

    void add_instances(const Attributes& attributes, std::uint32_t parent, const std::vector<MeshUse>& uses) {
        const std::size_t count = count_of(file_->accessor(attributes.begin()->second));
        count_instances(count);
        check_part_count(parts_ += std::uint64_t{count} * uses.size());
        const auto read = [&](const char* name, std::size_t width) {
            SharedNumbers numbers =
                attributes.contains(name) ? accessors_.shared(attributes.at(name)) : nullptr;
            if (numbers && numbers->size() != width * count)
                throw Error{fmt::format("the {} of EXT_mesh_gpu_instancing does not fit its {} instances",
                                        name, count)};
            return [numbers, width](std::size_t i) { return numbers ? &(*numbers)[width * i] : nullptr; };
        };
        const auto translation = read("TRANSLATION", 3);
        const auto rotation = read("ROTATION", 4);
        const auto scale = read("SCALE", 3);
        const std::string name = model_->nodes[parent].name;
        for (std::size_t i = 0; i < count; ++i)
            model_->nodes.push_back(
                {name, parent, {trs_from(translation(i), rotation(i), scale(i))}, uses, NodeRole::instance});
    }

    void add_skin(GltfValue stated) {
        const std::vector<GltfValue> joints = stated.required("joints").items();
        if (joints.empty())
            throw Error{"it has no joints"};
        const GltfValue binds = stated["inverseBindMatrices"];
        const SharedNumbers matrices = binds ? accessors_.shared(binds.whole()) : nullptr;
        if (matrices && matrices->size() < 16 * joints.size())
            throw Error{fmt::format("it has {} joints, but only {} inverse bind matrices", joints.size(),
                                    matrices->size() / 16)};
        Skin skin;
        for (const GltfValue joint : joints) {
            if (copies_of(joint.whole()).empty())
                throw Error{fmt::format("node {} is its own ancestor", joint.whole())};
            skin.inverse_binds.push_back(matrices ? affine_from(&(*matrices)[16 * skin.joints.size()])
                                                  : Transform{});
            skin.joints.push_back(copies_of(joint.whole()).front());
        }
        model_->skins.push_back(std::move(skin));
    }

    [[nodiscard]] const std::vector<std::uint32_t>& copies_of(std::uint32_t node) const {
        return copies_[checked_index(node, copies_.size(), "node")];
    }

    const GltfFile* file_;
    GltfValue nodes_;
    ImportedModel* model_;
    const LoadStep* step_;
    Accessors accessors_;
    GltfMeshes meshes_;
    NodeCopies copies_;
    std::uint64_t instances_ = 0;
    std::uint64_t parts_ = 0;
};

ImportedModel read_any_version(const std::filesystem::path& path, const LoadStep& step) {
    ImportedModel model;
    const std::shared_ptr<const GltfFile> file = open_gltf(path, step.slice(0, 0.5), model.warnings);
    if (!file) {
        step.vet_for_assimp(path);
        return at_place([] { return std::string{"glTF 1.0"}; },
                        [&] { return read_with_assimp(path, step.slice(0.5, 1)); });
    }
    read_gltf_materials(file, model);
    GltfReader{*file, model, step}.read();
    return model;
}

} // namespace

ImportedModel read_gltf(const std::filesystem::path& path, const LoadStep& step) {
    try {
        return read_any_version(path, step);
    } catch (const GltfJsonError& error) {
        throw Error{error.what()}; // so that the caller adds the file's name
    }
}

} // namespace raypick::io
