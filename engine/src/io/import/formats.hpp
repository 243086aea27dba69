/// Declares the model readers. Each throws `Error` with the place and the cause; the caller adds the file.
#pragma once

#include "io/import/imported_model.hpp"

namespace raypick::io {

[[nodiscard]] ImportedModel read_3mf(const std::filesystem::path& path, const LoadStep& step);
[[nodiscard]] ImportedModel read_fbx(const std::filesystem::path& path, const LoadStep& step);
[[nodiscard]] ImportedModel read_gltf(const std::filesystem::path& path, const LoadStep& step);
[[nodiscard]] ImportedModel read_obj(const std::filesystem::path& path, const LoadStep& step);
[[nodiscard]] ImportedModel read_off(const std::filesystem::path& path, const LoadStep& step);
[[nodiscard]] ImportedModel read_ply(const std::filesystem::path& path, const LoadStep& step);
[[nodiscard]] ImportedModel read_splat(const std::filesystem::path& path, const LoadStep& step);
[[nodiscard]] ImportedModel read_spz(const std::filesystem::path& path, const LoadStep& step);
[[nodiscard]] ImportedModel read_stl(const std::filesystem::path& path, const LoadStep& step);
[[nodiscard]] ImportedModel read_xyz(const std::filesystem::path& path, const LoadStep& step);
[[nodiscard]] ImportedModel read_with_assimp(const std::filesystem::path& path, const LoadStep& step);

/// `extension` is in lower case, without the dot.
[[nodiscard]] bool assimp_reads(const std::string& extension);

/// The formats that this build reads, as the end of a refusal.
[[nodiscard]] std::string readable_formats();

/// Throws `Error`, with the way to convert it, if the extension is of a format of splats that is not read.
void refuse_unread_splat_format(const std::filesystem::path& path);

/// Whether `read_gltf` would pass the file on to Assimp.
[[nodiscard]] bool is_gltf_1(const std::filesystem::path& path);

} // namespace raypick::io
