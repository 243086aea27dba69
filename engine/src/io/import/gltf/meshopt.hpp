/// Decodes a buffer view of EXT_meshopt_compression or KHR_meshopt_compression.
#pragma once

#include "io/import/gltf/gltf_json.hpp"

#include <string>
#include <string_view>

namespace raypick::io {

/// Whether the linked meshoptimizer has the vertex codec and the filter that KHR_meshopt_compression adds.
[[nodiscard]] bool decodes_all_of_khr_meshopt();

/// `source` is what `extension` points to. The caller limits the size of the result, which is `count` times
/// `byteStride`. Throws `Error`, which names the version of meshoptimizer if that is too old.
[[nodiscard]] std::string decode_meshopt(GltfValue extension, std::string_view source);

} // namespace raypick::io
