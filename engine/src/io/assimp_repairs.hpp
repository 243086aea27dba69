/// The one place that makes up for defects of Assimp's readers, before they see a file.
#pragma once

#include <string>
#include <string_view>

namespace raypick::io {

/// Rewrites what Assimp would misread. Throws `Error` for damage that it would crash on or pass over.
void repair_for_assimp(std::string_view extension, std::string& bytes);

} // namespace raypick::io
