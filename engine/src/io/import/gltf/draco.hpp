/// Decodes a primitive of KHR_draco_mesh_compression.
#pragma once

#include "io/import/gltf/accessors.hpp"

namespace raypick::io {

using DecodedAttributes = std::map<std::string, Elements>;

struct DracoPrimitive {
    DecodedAttributes attributes;
    /// Three to a triangle.
    std::vector<std::uint32_t> indices;
};

/// Returns none if the primitive is not compressed, or if this build lacks Draco; the file must then have
/// plain accessors too.
[[nodiscard]] std::optional<DracoPrimitive> decode_draco(const GltfFile& file, GltfValue primitive,
                                                         Accessors& accessors);

} // namespace raypick::io
