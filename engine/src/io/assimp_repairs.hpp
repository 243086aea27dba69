/// The one place that makes up for defects of Assimp's readers, before they see a file.
#pragma once

#include <raypick/io/document.hpp>

#include <string>
#include <string_view>

namespace raypick::io {

/// Rewrites what Assimp would misread. Throws `Error` for damage that it would crash on or pass over.
/// Returns what to add to the file's name, by which Assimp chooses its reader.
[[nodiscard]] std::string_view repair_for_assimp(std::string_view extension, std::string& bytes,
                                                 Warnings& warnings);

/// With each escape such as `%20` decoded, which Assimp leaves in the names of a glTF file's buffers.
[[nodiscard]] std::string without_percent_escapes(std::string_view uri);

} // namespace raypick::io
