#include "io/files.hpp"
#include "io/former_tree.hpp"
#include "io/import/binary.hpp"
#include "io/import/formats.hpp"
#include "io/import/text_lines.hpp"

#include <raypick/io/limits.hpp>

#include <algorithm>

namespace raypick::io {
namespace {

constexpr std::size_t stl_header_bytes = 84;
constexpr std::size_t stl_facet_bytes = 50;

/// Takes three vertices to a triangle.
void add_solid(ImportedModel& model, std::string name, ImportedVertices vertices) {
    Primitives triangles{.corners = Primitives::point_cloud(vertices.positions.size()).points};
    triangles.polygon_sizes.assign(vertices.positions.size() / 3, 3);
    model.add_root(std::move(name), {std::make_shared<const ImportedVertices>(std::move(vertices)),
                                     std::move(triangles), Numbering::weld});
}

struct SolidName {
    std::string whole{};
    /// It is all that release 0.2 kept.
    std::string first_word{};
};

/// Reads what follows "solid", in which a `#` starts no comment. Some writers break no line before a facet.
SolidName take_solid_name(TextLines& lines) {
    const auto same_letter = [](char written, char lower) {
        return written == lower || written == lower - 'a' + 'A';
    };
    std::string_view words = lines.words();
    constexpr std::string_view facet = " facet normal ";
    const std::string_view taken = lines.take(
        std::search(words.begin(), words.end(), facet.begin(), facet.end(), same_letter) - words.begin());
    const std::string_view whole =
        taken.size() < words.size() ? taken : lines.line().substr(words.data() - lines.line().data());
    return {std::string{trimmed(whole)}, std::string{take_word(words)}};
}

ImportedModel read_text_stl(std::string_view text, const LoadStep& step) {
    ImportedModel model;
    ImportedVertices vertices;
    detail::FormerTree former;
    SolidName name;
    std::size_t facets = 0;
    bool ended = false;
    for (TextLines lines{text, step}; lines.advance();)
        for (std::string word = lower_case(lines.word()); !word.empty(); word = lower_case(lines.word())) {
            ended = word == "endsolid" ||
                    (word == "end" && lower_case(trimmed(lines.words())).starts_with("solid"));
            if (word == "vertex") {
                vertices.positions.push_back(lines.point());
            } else if (word == "endfacet" || word == "facet" || word == "solid" || ended) {
                // Some writers leave out "endfacet" or "endsolid", so what follows ends them too.
                const std::size_t corners = vertices.positions.size() - 3 * facets;
                if (corners != 3 && (corners != 0 || word == "endfacet"))
                    lines.fail("a facet needs three vertices");
                facets += corners / 3;
            }
            if ((word == "solid" || ended) && std::exchange(facets, 0) > 0) {
                add_solid(model, name.whole, std::exchange(vertices, {}));
                former.names.push_back(name.first_word);
            }
            if (word == "solid")
                name = take_solid_name(lines);
            if (ended) {
                name = {};
                break;
            }
        }
    if (!ended)
        throw Error{"the file is cut off: it does not end with \"endsolid\""};
    model.former_tree = std::make_shared<const detail::FormerTree>(std::move(former));
    return model;
}

/// A facet's last two bytes may hold 5 bits of each channel. Materialise's programs, which write "COLOR="
/// in the header, start with red and set the top bit for no color. Others start with blue and set it for one.
void read_facet_colors(std::string_view bytes, ImportedVertices& vertices) {
    const bool materialise = bytes.substr(0, stl_header_bytes).find("COLOR=") != std::string_view::npos;
    for (std::size_t facet = 0; facet < vertices.positions.size() / 3; ++facet) {
        const std::uint64_t bits =
            unsigned_from(bytes.substr(stl_header_bytes + stl_facet_bytes * (facet + 1) - 2, 2));
        if (bits == 0 || (bits >> 15 != 0) == materialise)
            continue;
        const auto channel = [&](int shift) { return static_cast<float>(bits >> shift & 31) / 31; };
        vertices.colors.resize(vertices.positions.size(), Vec4f{0.8, 0.8, 0.8, 1});
        for (std::size_t corner = 3 * facet; corner < 3 * facet + 3; ++corner)
            vertices.colors[corner] = {channel(materialise ? 0 : 10), channel(5),
                                       channel(materialise ? 10 : 0), 1};
    }
}

ImportedModel read_binary_stl(std::string_view bytes, std::uint64_t facets) {
    if (bytes.size() < stl_header_bytes)
        throw Error{"the file is cut off in its header, or is not STL"};
    const std::string_view data = bytes.substr(stl_header_bytes);
    const std::uint64_t present = data.size() / stl_facet_bytes;
    if (present < facets)
        fail_cut_off(present, facets, "triangles");
    const auto count = static_cast<std::size_t>(facets);
    // Padding or a line of text may follow the triangles. More triangles, or a second file, may not.
    std::string_view surplus = data.substr(stl_facet_bytes * count);
    surplus = surplus.substr(0, surplus.find_last_not_of('\0') + 1);
    if (present > facets && !surplus.empty() &&
        (data.size() % stl_facet_bytes == 0 || surplus.find('\0') != std::string_view::npos))
        throw Error{fmt::format("its header counts {} triangles, but it holds {}", facets, present)};
    ImportedVertices vertices;
    vertices.positions.reserve(3 * count);
    constexpr ScalarType coordinate{ScalarKind::floating, 4};
    for (std::size_t facet = 0; facet < count; ++facet)
        for (std::size_t corner = 1; corner <= 3; ++corner) { // the normal comes first
            const char* at = data.data() + stl_facet_bytes * facet + 12 * corner;
            vertices.positions.emplace_back(coordinate.read(at), coordinate.read(at + 4),
                                            coordinate.read(at + 8));
        }
    read_facet_colors(bytes, vertices);
    ImportedModel model;
    add_solid(model, {}, std::move(vertices));
    return model;
}

} // namespace

ImportedModel read_stl(const std::filesystem::path& path, const LoadStep& step) {
    const std::string file = read_file(path, limits::model_file_bytes, step.slice(0, 0.2));
    const std::string_view bytes = file;
    const std::uint64_t facets =
        bytes.size() < stl_header_bytes ? 0 : unsigned_from(bytes.substr(stl_header_bytes - 4, 4));
    // Many binary files start with "solid" too, so the length is asked first.
    if (bytes.size() != stl_header_bytes + stl_facet_bytes * facets) {
        const std::string_view text = plain_text(bytes);
        if (lower_case(trimmed(text).substr(0, 5)) == "solid" &&
            bytes.substr(0, stl_header_bytes + stl_facet_bytes).find('\0') == std::string::npos)
            return read_text_stl(text, step.slice(0.2, 1));
    }
    return read_binary_stl(bytes, facets);
}

} // namespace raypick::io
