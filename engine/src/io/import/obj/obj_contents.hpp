/// Parses the statements of an OBJ file. tinyobjloader drops a vertex after a byte order mark, takes `1,5`
/// for 1 and any other bad number for 0, and knows no continued lines.
#pragma once

#include "io/import/imported_model.hpp"

#include <map>

namespace raypick::io {

/// What stands between one `o` or `g` and the next. A change of material does not end it, so that faces keep
/// the numbers that they have in the program that wrote them.
struct ObjGroup {
    std::string name{};
    Primitives primitives{};
    /// Each counts from 1, with 0 for none. The list ends at the last corner that has one.
    std::vector<std::uint32_t> corner_uvs{};
    std::map<std::uint32_t, std::size_t> material_uses{};
};

struct ObjContents {
    ImportedVertices vertices;
    std::vector<Vec2f> uvs;
    /// Whether one of them was no number, and is 0 instead.
    bool has_bad_uv = false;
    std::vector<ObjGroup> groups{ObjGroup{}};
    /// What follows each `mtllib`.
    std::vector<std::string> material_files;
    /// The first is for what comes before any `usemtl`.
    std::vector<std::string> material_names{std::string{}};
};

/// Throws `Error` with the line and the cause.
[[nodiscard]] ObjContents parse_obj(std::string_view text, const LoadStep& step, Warnings& warnings);

} // namespace raypick::io
