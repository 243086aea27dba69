/// Opens a glTF 2.0 file. tinygltf passes over a value of the wrong type, drops a primitive or a channel that
/// lacks a key, and refuses meshopt's fallback buffer and a GLB chunk that is not padded.
#pragma once

#include "io/import/gltf/gltf_json.hpp"
#include "io/load_step.hpp"

#include <memory>

namespace raypick::io {

struct GltfFile {
    GltfJson json;
    std::filesystem::path folder;
    /// Of the JSON and the buffers together.
    std::uint64_t bytes = 0;
    std::vector<std::string> buffers{};
    /// Whether KHR_meshopt_compression is passed over, because the file does not require it and the linked
    /// meshoptimizer may be too old for it.
    bool prefers_fallback = false;

    /// Returns a member of the root.
    [[nodiscard]] GltfValue operator[](std::string_view key) const { return GltfValue{json}[key]; }

    /// Returns the meshopt extension of a buffer or a buffer view, under either of its names.
    [[nodiscard]] GltfValue meshopt_of(GltfValue owner) const;
    /// Returns the bytes, as they are stored, of a buffer view or of its meshopt extension.
    [[nodiscard]] std::string_view bytes_of(GltfValue view) const;
    [[nodiscard]] GltfValue view(std::uint32_t index) const {
        return (*this)["bufferViews"].at(index, "buffer view");
    }
    [[nodiscard]] GltfValue accessor(std::uint32_t index) const {
        return (*this)["accessors"].at(index, "accessor");
    }
};

/// Returns null for glTF 1.0.
[[nodiscard]] std::shared_ptr<const GltfFile> open_gltf(const std::filesystem::path& path,
                                                        const LoadStep& step, Warnings& warnings);

/// Returns the bytes of a data URI, or of the file that a relative one names.
[[nodiscard]] std::string read_uri(const std::filesystem::path& folder, std::string_view uri);

} // namespace raypick::io
