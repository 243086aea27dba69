/// Turns the primitives of glTF's meshes into the neutral model's meshes.
#pragma once

#include "io/import/gltf/accessors.hpp"
#include "io/import/imported_model.hpp"

namespace raypick::io {

/// The index of an accessor for each name, in a primitive or a morph target.
using Attributes = std::map<std::string, std::uint32_t>;

/// Whether morph targets may stay sparse.
enum class Targets { dense, sparse };

/// Reads a mesh when a node first uses it, so that damage to one that no scene shows does no harm.
class GltfMeshes {
public:
    GltfMeshes(const GltfFile& file, Accessors& accessors, ImportedModel& model, const LoadStep& step)
        : file_{&file}, accessors_{&accessors}, model_{&model}, step_{step.slice(0.5, 0.5)} {}

    /// Returns the place in the model's meshes of each primitive of the file's mesh at this index.
    const std::vector<std::uint32_t>& primitives_of(std::uint32_t index);

private:
    ImportedMesh read_primitive(GltfValue primitive);

    const GltfFile* file_;
    Accessors* accessors_;
    ImportedModel* model_;
    /// It stands still, because the number of primitives to read is not known.
    LoadStep step_;
    std::map<std::uint32_t, std::vector<std::uint32_t>> meshes_;
    /// Primitives with the same attributes and morph targets share their vertices.
    std::map<std::tuple<Attributes, std::vector<Attributes>, Targets>,
             std::shared_ptr<const ImportedVertices>>
        vertices_;
    /// How many more offsets sparse targets may be expanded to. Dense ones are quicker to pose and simpler to
    /// draw, so only a file that would outgrow this has sparse ones.
    std::uint64_t dense_allowance_ = std::uint64_t{1} << 22;
};

} // namespace raypick::io
