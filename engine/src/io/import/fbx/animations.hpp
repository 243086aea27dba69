/// Turns the takes of an FBX file into animations of the neutral model.
#pragma once

#include "io/import/fbx/hierarchy.hpp"
#include "io/import/imported_model.hpp"

namespace raypick::io::fbx {

/// The model must have its nodes and skins.
[[nodiscard]] std::vector<ImportedAnimation> read_animations(const Hierarchy& hierarchy,
                                                             const ImportedModel& model, ObjectGraph& graph);

} // namespace raypick::io::fbx
