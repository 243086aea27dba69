/// Generates the models that need no file. A scene names them `raypick:creature`, `raypick:plant` and
/// `raypick:splats`.
#pragma once

#include "io/import/imported_model.hpp"

namespace raypick::io {

/// Whether the path ends in one of those names. Any folder before it is ignored.
[[nodiscard]] bool is_built_in_model(const std::filesystem::path& path);

/// A skinned dinosaur with vertex colors and two animations. It stands on y = 0 and faces +x.
[[nodiscard]] ImportedModel generate_creature(const std::filesystem::path& unused, const LoadStep& step);

/// A potted fern, whose fronds are plain strips that a texture's alpha cuts out. It stands on y = 0.
[[nodiscard]] ImportedModel generate_plant(const std::filesystem::path& unused, const LoadStep& step);

/// A teapot and a steaming cup, made of Gaussian splats. They stand on y = 0, and look their best from +z.
[[nodiscard]] ImportedModel generate_splats(const std::filesystem::path& unused, const LoadStep& step);

/// Joins the last `rows` rows of `columns` vertices each into quads. Seen from the front, columns run to the
/// right and rows upward. With `closed`, the last column is joined to the first.
inline void add_quads(Primitives& primitives, std::size_t vertex_count, std::uint32_t rows,
                      std::uint32_t columns, bool closed) {
    const std::uint32_t first = static_cast<std::uint32_t>(vertex_count) - rows * columns;
    for (std::uint32_t row = 0; row + 1 < rows; ++row)
        for (std::uint32_t column = 0; column + (closed ? 0 : 1) < columns; ++column) {
            const std::uint32_t here = first + row * columns + column;
            const std::uint32_t next = first + row * columns + (column + 1) % columns;
            primitives.add_face(std::array{here, next, next + columns, here + columns}, vertex_count);
        }
}

} // namespace raypick::io
