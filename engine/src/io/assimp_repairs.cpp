#include "io/assimp_repairs.hpp"

#include "io/json_tree.hpp"
#include "io/text_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>
#include <vector>

namespace raypick::io {
namespace {

enum class ByteOrder { little, big };

std::uint64_t unsigned_from(std::string_view bytes, ByteOrder order = ByteOrder::little) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        value = value << 8 |
                static_cast<unsigned char>(bytes[order == ByteOrder::big ? i : bytes.size() - 1 - i]);
    return value;
}

[[noreturn]] void fail_cut_off(std::uint64_t found, std::uint64_t promised, std::string_view things) {
    throw Error{fmt::format("the file is cut off: it holds {} of its {} {}", found, promised, things)};
}

/// Assimp wants lower case and the file's very first bytes to be "solid", and passes over a cut.
std::string plain_text_stl(std::string_view text) {
    std::string plain;
    plain.reserve(text.size());
    bool ended = false;
    std::size_t corners = 0;
    for (TextLines lines{text}; lines.advance();) {
        for (std::string word = lower_case(lines.word()); !word.empty(); word = lower_case(lines.word())) {
            plain.append(word).push_back(' ');
            ended = word == "endsolid" ||
                    (word == "end" && lower_case(trimmed(lines.words())).starts_with("solid"));
            if (word == "solid" || ended) {
                plain.append(trimmed(lines.words()));
                break;
            }
            // Stored normals are never used, and Assimp stops at C runtimes' words for a sliver's NaN.
            if (word == "normal") {
                for (int axis = 0; axis < 3; ++axis)
                    lines.word();
                plain.append("0 0 0 ");
            } else if (word == "vertex") {
                const std::string_view before = lines.words();
                lines.skip_numbers(3);
                plain.append(before.substr(0, before.size() - lines.words().size())).push_back(' ');
                ++corners;
            } else if (word == "endfacet" && std::exchange(corners, 0) != 3) {
                lines.fail("a facet needs three vertices");
            }
        }
        plain.push_back('\n');
    }
    if (!ended)
        throw Error{"the file is cut off: it does not end with \"endsolid\""};
    return plain;
}

/// Assimp takes a binary file of any but the exact length for text, and then finds it empty.
void repair_stl(std::string& bytes) {
    constexpr std::size_t header = 84;
    constexpr std::size_t facet = 50;
    const std::string_view all = bytes;
    const std::uint64_t facets = all.size() < header ? 0 : unsigned_from(all.substr(header - 4, 4));
    if (all.size() == header + facet * facets)
        return;
    refuse_utf16(all);
    const std::string_view text = trimmed(without_byte_order_mark(all));
    if (lower_case(text.substr(0, 5)) == "solid" &&
        all.substr(0, header + facet).find('\0') == std::string::npos) {
        bytes = plain_text_stl(without_byte_order_mark(all.substr(0, all.find_last_not_of('\0') + 1)));
        return;
    }
    if (all.size() < header)
        throw Error{"the file is cut off in its header, or is not STL"};
    const std::uint64_t present = (all.size() - header) / facet;
    if (present < facets)
        fail_cut_off(present, facets, "triangles");
    if (present > facets && (all.size() - header) % facet == 0 &&
        all.find_first_not_of('\0', header + facet * facets) != std::string::npos)
        throw Error{fmt::format("its header counts {} triangles, but it holds {}", facets, present)};
    bytes.resize(header + facet * facets);
}

struct PlyProperty {
    /// Of a list's length; 0 for a single value.
    std::size_t count_bytes = 0;
    std::size_t value_bytes = 0;
    std::string name{};

    [[nodiscard]] bool is_geometry() const {
        return name == "x" || name == "y" || name == "z" || name.starts_with("vertex_ind");
    }
};

struct PlyElement {
    std::string name;
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties{};

    /// Assimp does not step over the data of any other, and reads it as faces.
    [[nodiscard]] bool is_kept() const { return name == "vertex" || name == "face"; }
};

struct PlyHeader {
    std::string format;
    std::vector<PlyElement> elements;
    /// Without comments and other elements, and with the line ends that Assimp reads right.
    std::string plain;
};

std::size_t ply_type_bytes(std::string_view type, const TextLines& lines) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 12> types{{{"char", 1},
                                                                              {"int8", 1},
                                                                              {"short", 2},
                                                                              {"int16", 2},
                                                                              {"int", 4},
                                                                              {"int32", 4},
                                                                              {"float", 4},
                                                                              {"float32", 4},
                                                                              {"double", 8},
                                                                              {"float64", 8},
                                                                              {"double64", 8},
                                                                              {"int64", 8}}};
    for (const auto& [name, bytes] : types)
        if (type.substr(type.starts_with('u') ? 1 : 0) == name)
            return bytes;
    lines.fail(fmt::format("{} is not a PLY type", in_quotes(type)));
}

PlyProperty read_ply_property(TextLines& lines) {
    PlyProperty property;
    std::string_view type = lines.word();
    if (type == "list") {
        property.count_bytes = ply_type_bytes(lines.word(), lines);
        type = lines.word();
    }
    property.value_bytes = ply_type_bytes(type, lines);
    property.name = lines.word();
    return property;
}

PlyHeader read_ply_header(TextLines& lines) {
    if (!lines.advance() || lower_case(lines.word()) != "ply")
        throw Error{"it does not start with \"ply\""};
    PlyHeader header{{}, {}, "ply\r\n"};
    while (lines.advance()) {
        const std::string_view line = lines.words();
        const std::string_view keyword = lines.word();
        if (keyword == "format")
            header.format = lines.word();
        else if (keyword == "element")
            header.elements.push_back({std::string{lines.word()}, lines.count()});
        else if (keyword == "property" && !header.elements.empty())
            header.elements.back().properties.push_back(read_ply_property(lines));
        else if (keyword != "end_header")
            continue;
        // After a bare line feed, Assimp would swallow a first byte of data that is one too.
        if (keyword == "format" || keyword == "end_header" || header.elements.back().is_kept())
            header.plain.append(line).append("\r\n");
        if (keyword == "end_header")
            return header;
    }
    throw Error{"the file is cut off in its header"};
}

std::string ply_entries(const PlyElement& element) {
    return in_quotes(element.name) + " entries";
}

/// Assimp takes a bad or missing number for 0, or for whatever start of one it has.
void append_ply_text(const PlyElement& element, TextLines& lines, std::string& plain) {
    for (std::uint64_t i = 0; i < element.count; ++i) {
        if (!lines.advance())
            fail_cut_off(i, element.count, ply_entries(element));
        if (!element.is_kept())
            continue;
        plain.append(lines.words()).push_back('\n');
        for (const PlyProperty& property : element.properties) {
            if (property.is_geometry() || property.count_bytes > 0)
                lines.skip_numbers(property.count_bytes > 0 ? lines.count() : 1);
            else
                lines.word();
        }
    }
}

void append_ply_binary(const PlyElement& element, ByteOrder order, std::string_view& data,
                       std::string& plain) {
    const std::string_view start = data;
    for (std::uint64_t i = 0; i < element.count; ++i)
        for (const PlyProperty& property : element.properties) {
            const std::uint64_t values =
                property.count_bytes == 0 ? 1 : unsigned_from(data.substr(0, property.count_bytes), order);
            if (values > data.size() || property.count_bytes + values * property.value_bytes > data.size())
                fail_cut_off(i, element.count, ply_entries(element));
            data.remove_prefix(property.count_bytes + values * property.value_bytes);
        }
    if (element.is_kept())
        plain.append(start.substr(0, start.size() - data.size()));
}

void check_ply_element(const PlyElement& element, Warnings& warnings) {
    if (element.count == 0)
        return;
    if (element.properties.empty())
        throw Error{fmt::format("element {} has no properties", in_quotes(element.name))};
    // Assimp takes a missing coordinate for 0.
    for (const std::string_view axis : {"x", "y", "z"})
        if (element.name == "vertex" &&
            std::none_of(element.properties.begin(), element.properties.end(),
                         [&](const PlyProperty& property) { return property.name == axis; }))
            throw Error{fmt::format("its vertices have no property {}", in_quotes(axis))};
    // Assimp keeps one triangle of each strip, and no edge.
    if (element.name == "tristrips")
        throw Error{"it holds triangle strips, which are not read; export faces"};
    if (element.name == "edge" && warnings.empty())
        warnings.emplace_back("its \"edge\" entries are left out; OBJ and glTF can hold lines");
}

void warn_of_surplus(std::string_view rest, Warnings& warnings) {
    // Padding, and the end mark of DOS text.
    constexpr std::string_view filler{"\0\x1A \t\r\n", 6};
    if (rest.find_first_not_of(filler) != std::string_view::npos && TextLines{rest}.advance())
        warnings.emplace_back("it holds more than its header counts; the rest is left out");
}

/// Assimp trusts the header's counts: past the end of the data it repeats a line, hangs or crashes.
void repair_ply(std::string& bytes, Warnings& warnings) {
    TextLines lines{bytes};
    PlyHeader header = read_ply_header(lines);
    for (const PlyElement& element : header.elements)
        check_ply_element(element, warnings);
    if (header.format != "ascii" && header.format != "binary_little_endian" &&
        header.format != "binary_big_endian")
        throw Error{fmt::format("{} is not a PLY format", in_quotes(header.format))};
    const ByteOrder order = header.format == "binary_big_endian" ? ByteOrder::big : ByteOrder::little;
    std::string_view data = lines.rest();
    header.plain.reserve(header.plain.size() + data.size() + 1);
    for (const PlyElement& element : header.elements) {
        if (header.format == "ascii")
            append_ply_text(element, lines, header.plain);
        else
            append_ply_binary(element, order, data, header.plain);
    }
    warn_of_surplus(header.format == "ascii" ? lines.rest() : data, warnings);
    bytes = std::move(header.plain);
}

/// Assimp's OFF reader drops polygons of over nine corners, and takes a vertex number out of range for the
/// last vertex. Under another header the same lines are PLY, which it reads right.
std::string off_as_ply(std::string_view text, Warnings& warnings) {
    TextLines lines{text};
    if (lines.advance() && lines.words().find("OFF") != std::string_view::npos) {
        // Some writers, such as that of the ModelNet data set, leave no space before the first count.
        const std::string_view keyword = lines.take(lines.words().find("OFF") + 3);
        if (keyword.find_first_of("4n") != std::string_view::npos ||
            lines.words().find("BINARY") != std::string::npos)
            lines.fail("only text OFF in three dimensions is read");
        if (lines.words().empty())
            lines.advance();
    }
    const PlyProperty coordinate{0, 4, "x"};
    const PlyElement vertices{"vertex", lines.count(), {coordinate, coordinate, coordinate}};
    const PlyElement faces{"face", lines.count(), {{4, 4, "vertex_indices"}}};
    std::string ply =
        fmt::format("ply\nformat ascii 1.0\nelement vertex {}\nproperty float x\nproperty float y\n"
                    "property float z\nelement face {}\nproperty list uint uint vertex_indices\n"
                    "end_header\n",
                    vertices.count, faces.count);
    append_ply_text(vertices, lines, ply);
    append_ply_text(faces, lines, ply);
    warn_of_surplus(lines.rest(), warnings);
    return ply;
}

void check_glb_nesting(std::string_view bytes) {
    constexpr std::size_t json_start = 20;
    if (bytes.size() < json_start || !bytes.starts_with("glTF"))
        throw Error{"the file is cut off in its header, or is not binary glTF"};
    if (const std::uint64_t promised = unsigned_from(bytes.substr(8, 4)); promised > bytes.size())
        fail_cut_off(bytes.size(), promised, "bytes");
    check_json_nesting(bytes.substr(json_start, unsigned_from(bytes.substr(12, 4))));
}

} // namespace

std::string_view repair_for_assimp(std::string_view extension, std::string& bytes, Warnings& warnings) {
    if (extension == "ply" || extension == "off" || extension == "gltf") {
        refuse_utf16(bytes);
        bytes.erase(0, bytes.size() - without_byte_order_mark(bytes).size());
    }
    if (extension == "stl")
        repair_stl(bytes);
    else if (extension == "ply")
        repair_ply(bytes, warnings);
    else if (extension == "off")
        bytes = off_as_ply(bytes, warnings);
    else if (extension == "gltf")
        check_json_nesting(bytes); // its JSON parser recurses
    else if (extension == "glb" || extension == "vrm")
        check_glb_nesting(bytes);
    return extension == "off" ? ".ply" : "";
}

std::string without_percent_escapes(std::string_view uri) {
    std::string path;
    while (!uri.empty()) {
        unsigned char byte = 0;
        const bool escaped = uri.size() >= 3 && uri[0] == '%' &&
                             std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
        path += escaped ? static_cast<char>(byte) : uri[0];
        uri.remove_prefix(escaped ? 3 : 1);
    }
    return path;
}

} // namespace raypick::io
