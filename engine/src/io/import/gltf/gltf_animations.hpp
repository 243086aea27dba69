/// Turns glTF's animations into the neutral model's channels.
#pragma once

#include "io/import/gltf/accessors.hpp"
#include "io/import/imported_model.hpp"

namespace raypick::io {

/// For each of the file's nodes, its places in the model. The specification allows one, but old exporters
/// give a node several parents.
using NodeCopies = std::vector<std::vector<std::uint32_t>>;

/// The model must have its nodes and materials. An animation with a pointer that cannot be followed gets a
/// refusal, so that the model still opens and its other animations play.
void read_gltf_animations(const GltfFile& file, const NodeCopies& copies, Accessors& accessors,
                          ImportedModel& model);

} // namespace raypick::io
