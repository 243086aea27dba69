#include "io/files.hpp"
#include "io/import/formats.hpp"
#include "io/import/text_lines.hpp"

#include <raypick/io/limits.hpp>

namespace raypick::io {
namespace {

/// Returns the letters before "OFF": N for normals, C for colors and ST for UVs. The keyword is optional.
std::string_view read_off_keyword(TextLines& lines) {
    if (!lines.advance() || lines.words().find("OFF") == std::string_view::npos)
        return {};
    // Some writers, such as that of the ModelNet data set, leave no space before the first count.
    const std::string_view prefix = lines.take(lines.words().find("OFF"));
    lines.take(3);
    if (prefix.find_first_of("4n") != std::string_view::npos ||
        lines.words().find("BINARY") != std::string::npos)
        lines.fail("only text OFF in three dimensions is read");
    if (lines.words().empty())
        lines.advance();
    return prefix;
}

Vec4f read_off_color(TextLines& lines, std::string_view prefix) {
    for (int skipped = 0; skipped < 3 && prefix.find('N') != std::string_view::npos; ++skipped)
        lines.word();
    Vec4f color{1};
    for (int channel = 0; channel < 3; ++channel)
        color[channel] = static_cast<float>(to_number(lines.word()).value_or(1));
    return color;
}

/// A few writers list the edges of the faces after them, as pairs of vertices. They add nothing to the shape.
std::string_view after_off_edges(TextLines lines, double edge_count) {
    std::string_view rest = lines.rest();
    for (std::size_t edge = 1; static_cast<double>(edge) <= edge_count && lines.advance(); ++edge) {
        if (!to_number(lines.word()) || !to_number(lines.word()) || !lines.word().empty())
            break;
        rest = lines.rest();
    }
    return rest;
}

} // namespace

ImportedModel read_off(const std::filesystem::path& path, const LoadStep& step) {
    const std::string file = read_file(path, limits::model_file_bytes, step.slice(0, 0.2));
    TextLines lines{plain_text(file), step.slice(0.2, 1)};
    const std::string_view prefix = read_off_keyword(lines);
    const std::uint64_t vertex_count = lines.count();
    const std::uint64_t face_count = lines.count();
    const double edge_count = to_number(lines.word()).value_or(0);

    ImportedVertices vertices;
    for (std::uint64_t i = 0; i < vertex_count; ++i) {
        if (!lines.advance())
            fail_cut_off(i, vertex_count, "vertices");
        vertices.positions.push_back(lines.point());
        if (prefix.find('C') != std::string_view::npos)
            vertices.colors.push_back(read_off_color(lines, prefix));
    }
    rescale_byte_colors(vertices.colors);

    Primitives primitives = Primitives::point_cloud(face_count == 0 ? vertices.positions.size() : 0);
    std::vector<std::uint32_t> indices;
    for (std::uint64_t i = 0; i < face_count; ++i) {
        if (!lines.advance())
            fail_cut_off(i, face_count, "faces");
        indices.clear();
        for (std::uint64_t left = lines.count(); left > 0; --left)
            indices.push_back(to_index(lines.number()));
        primitives.add_face(indices, vertices.positions.size());
    }
    refuse_surplus(face_count == 0 ? lines.rest() : after_off_edges(lines, edge_count));
    ImportedModel model;
    model.add_root({},
                   {std::make_shared<const ImportedVertices>(std::move(vertices)), std::move(primitives)});
    return model;
}

} // namespace raypick::io
