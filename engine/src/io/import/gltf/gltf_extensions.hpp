/// Decides from its version and its extensions whether a glTF file can be picked as its author sees it.
#pragma once

#include "io/import/gltf/gltf_json.hpp"
#include "io/load_step.hpp"

#include <string_view>

namespace raypick::io {

/// Throws `Error` for a file that needs a later version than 2.0.
[[nodiscard]] bool is_version_1(GltfValue root);

[[nodiscard]] bool requires_extension(GltfValue root, std::string_view name);

/// Throws `Error` for an extension that may move a hit and that is not read. Warns of any other that is
/// required and ignored.
void check_extensions(GltfValue root, Warnings& warnings);

} // namespace raypick::io
