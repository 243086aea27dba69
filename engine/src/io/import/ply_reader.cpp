#include "io/files.hpp"
#include "io/import/binary.hpp"
#include "io/import/formats.hpp"
#include "io/import/text_lines.hpp"
#include "io/import/vertex_numbering.hpp"

#include <raypick/io/limits.hpp>

#include <algorithm>
#include <cmath>

namespace raypick::io {
namespace {

/// What a property is read for. The first eight index a vertex's values.
enum class PlyUse { x, y, z, red, green, blue, u, v, indices, none };

struct PlyProperty {
    /// Only a list has one.
    std::optional<ScalarType> count_type{};
    ScalarType type{};
    PlyUse use = PlyUse::none;
};

struct PlyElement {
    std::string name;
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties{};

    [[nodiscard]] bool has(PlyUse use) const {
        return std::ranges::find(properties, use, &PlyProperty::use) != properties.end();
    }
};

struct PlyHeader {
    /// A text file has none.
    std::optional<ByteOrder> order{};
    std::vector<PlyElement> elements{};

    [[nodiscard]] std::uint64_t vertex_count() const {
        std::uint64_t count = 0;
        for (const PlyElement& element : elements)
            count += element.name == "vertex" ? element.count : 0;
        return count;
    }
};

ScalarType read_ply_type(std::string_view name, const TextLines& lines) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 13> sizes{{{"char", 1},
                                                                              {"int8", 1},
                                                                              {"short", 2},
                                                                              {"int16", 2},
                                                                              {"int", 4},
                                                                              {"int32", 4},
                                                                              {"int64", 8},
                                                                              {"long", 8},
                                                                              {"float", 4},
                                                                              {"float32", 4},
                                                                              {"double", 8},
                                                                              {"float64", 8},
                                                                              {"double64", 8}}};
    const ScalarKind kind = name.starts_with('u')                            ? ScalarKind::unsigned_integer
                            : name.starts_with('f') || name.starts_with('d') ? ScalarKind::floating
                                                                             : ScalarKind::signed_integer;
    for (const auto& [known, bytes] : sizes)
        if (name.substr(name.starts_with('u') ? 1 : 0) == known)
            return {kind, bytes};
    lines.fail(fmt::format("{} is not a PLY type", in_quotes(name)));
}

PlyUse vertex_property_use(std::string_view name) {
    using enum PlyUse;
    constexpr std::array<std::pair<std::string_view, PlyUse>, 18> uses{{{"x", x},
                                                                        {"y", y},
                                                                        {"z", z},
                                                                        {"red", red},
                                                                        {"green", green},
                                                                        {"blue", blue},
                                                                        {"r", red},
                                                                        {"g", green},
                                                                        {"b", blue},
                                                                        {"diffuse_red", red},
                                                                        {"diffuse_green", green},
                                                                        {"diffuse_blue", blue},
                                                                        {"u", u},
                                                                        {"v", v},
                                                                        {"s", u},
                                                                        {"t", v},
                                                                        {"texture_u", u},
                                                                        {"texture_v", v}}};
    const auto found = std::ranges::find(uses, name, &std::pair<std::string_view, PlyUse>::first);
    return found == uses.end() ? none : found->second;
}

PlyProperty read_ply_property(TextLines& lines, std::string_view element) {
    PlyProperty property;
    std::string_view type = lines.word();
    if (type == "list") {
        property.count_type = read_ply_type(lines.word(), lines);
        type = lines.word();
    }
    property.type = read_ply_type(type, lines);
    const std::string_view name = lines.word();
    // A range grid says only which pixel of a scanner saw each vertex.
    const bool may_join = element != "vertex" && element != "range_grid";
    if (element == "vertex" && !property.count_type)
        property.use = vertex_property_use(name);
    else if (property.count_type ? may_join && name.starts_with("vertex_ind")
                                 : element == "edge" && (name == "vertex1" || name == "vertex2"))
        property.use = PlyUse::indices;
    return property;
}

PlyHeader read_ply_header(TextLines& lines) {
    if (!lines.advance() || lower_case(lines.word()) != "ply")
        throw Error{"it does not start with \"ply\""};
    PlyHeader header;
    std::string_view format;
    for (std::string_view keyword; keyword != "end_header";) {
        if (!lines.advance())
            throw Error{"the file is cut off in its header"};
        keyword = lines.word();
        if (keyword == "format")
            format = lines.word();
        else if (keyword == "element")
            header.elements.push_back({std::string{lines.word()}, lines.count()});
        else if (keyword == "property" && !header.elements.empty())
            header.elements.back().properties.push_back(
                read_ply_property(lines, header.elements.back().name));
    }
    if (format == "binary_little_endian" || format == "binary_big_endian")
        header.order = format == "binary_big_endian" ? ByteOrder::big : ByteOrder::little;
    else if (format != "ascii")
        throw Error{fmt::format("{} is not a PLY format", in_quotes(format))};
    return header;
}

void check_ply_element(const PlyElement& element) {
    if (element.properties.empty())
        throw Error{fmt::format("element {} has no properties", in_quotes(element.name))};
    for (const PlyUse axis : {PlyUse::x, PlyUse::y, PlyUse::z})
        if (element.name == "vertex" && !element.has(axis))
            throw Error{fmt::format("its vertices have no property \"{}\"", "xyz"[static_cast<int>(axis)])};
    if (element.name == "face" && !element.has(PlyUse::indices))
        throw Error{"its faces have no list \"vertex_indices\""};
    if (element.name == "tristrips")
        throw Error{"it holds triangle strips, which are not read; export faces"};
    if (element.name == "edge" && !element.has(PlyUse::indices))
        throw Error{"its edges have no properties \"vertex1\" and \"vertex2\""};
    if (element.name != "face" && element.name != "edge" && element.has(PlyUse::indices))
        throw Error{fmt::format("it joins its vertices into {} entries, which are not read; export faces",
                                in_quotes(element.name))};
}

/// An edge that is written as a list may run through more than two vertices.
void add_ply_edge(std::span<const std::uint32_t> indices, std::uint64_t vertex_count, Primitives& edges) {
    if (indices.size() < 2)
        throw Error{"an edge needs two vertices"};
    if (const std::uint32_t highest = std::ranges::max(indices); highest >= vertex_count)
        throw Error{fmt::format("an edge names vertex {}, but there are only {}, counted from 0", highest,
                                vertex_count)};
    for (std::size_t end = 1; end < indices.size(); ++end)
        edges.segment_ends.insert(edges.segment_ends.end(), {indices[end - 1], indices[end]});
}

/// Gives the edges their own copy of the vertices, since only triangles can share theirs with another mesh.
ImportedMesh ply_edge_mesh(const ImportedVertices& vertices, Primitives edges) {
    const VertexSources sources = keep_numbers(edges.segment_ends, vertices.positions.size());
    return {
        std::make_shared<const ImportedVertices>(ImportedVertices{
            .positions = gather(vertices.positions, sources), .colors = gather(vertices.colors, sources)}),
        std::move(edges)};
}

/// Reads the entries after the header, from text or bytes.
class PlyBody {
public:
    /// A vertex's values by `PlyUse`, and the indices of a face or an edge.
    std::array<double, 8> values{};
    std::vector<std::uint32_t> indices;

    PlyBody(TextLines& lines, std::optional<ByteOrder> order)
        : lines_{&lines}, data_{lines.rest()}, order_{order} {}

    /// Returns false at the end of the file.
    bool read_entry(const PlyElement& element) {
        if (!order_ && !lines_->advance())
            return false;
        indices.clear();
        for (const PlyProperty& property : element.properties) {
            const std::optional<double> count =
                property.count_type ? next(*property.count_type, PlyUse::indices) : 1.0;
            if (!count)
                return false;
            for (std::uint32_t left = to_index(*count); left > 0; --left) {
                const std::optional<double> value =
                    next(property.type, property.count_type ? PlyUse::indices : property.use);
                if (!value)
                    return false;
                keep(property, *value);
            }
        }
        return true;
    }

    [[nodiscard]] std::string_view rest() const { return order_ ? data_ : lines_->rest(); }

private:
    std::optional<double> next(ScalarType type, PlyUse use) {
        // Scanners write words such as "nan" for normals and the like, which do no harm.
        if (!order_ && use <= PlyUse::z)
            return lines_->coordinate();
        if (!order_)
            return use == PlyUse::indices ? lines_->number() : to_number(lines_->word()).value_or(0);
        if (data_.size() < type.bytes)
            return std::nullopt;
        const char* const at = data_.data();
        data_.remove_prefix(type.bytes);
        return use == PlyUse::none ? 0 : type.read(at, *order_);
    }

    void keep(const PlyProperty& property, double value) {
        const bool is_color = property.use >= PlyUse::red && property.use <= PlyUse::blue;
        if (property.use == PlyUse::indices)
            indices.push_back(to_index(value));
        else if (property.use != PlyUse::none)
            values[static_cast<std::size_t>(property.use)] =
                is_color ? value / property.type.full_scale() : value;
    }

    TextLines* lines_;
    std::string_view data_;
    std::optional<ByteOrder> order_;
};

} // namespace

ImportedModel read_ply(const std::filesystem::path& path, const LoadStep& step) {
    const std::string file = read_file(path, limits::model_file_bytes, step.slice(0, 0.2));
    refuse_utf16(file);
    TextLines lines{without_byte_order_mark(file), step.slice(0.2, 1)};
    const PlyHeader header = read_ply_header(lines);
    const std::uint64_t vertex_count = header.vertex_count();

    ImportedModel model;
    ImportedVertices vertices;
    std::vector<Vec2f> uvs;
    Primitives primitives;
    Primitives edges;
    PlyBody body{lines, header.order};
    for (const PlyElement& element : header.elements) {
        if (element.count > 0)
            check_ply_element(element);
        const bool is_vertex = element.has(PlyUse::x);
        const bool is_face = element.name == "face";
        const bool is_edge = element.name == "edge";
        const bool has_color = element.has(PlyUse::red) && element.count == vertex_count;
        const bool has_uv = element.has(PlyUse::u) && element.has(PlyUse::v) && element.count == vertex_count;
        for (std::uint64_t i = 0; i < element.count; ++i) {
            if (!body.read_entry(element))
                fail_cut_off(i, element.count, in_quotes(element.name) + " entries");
            const auto& [x, y, z, red, green, blue, u, v] = body.values;
            if (is_vertex)
                vertices.positions.emplace_back(x, y, z);
            if (has_color)
                vertices.colors.emplace_back(red, green, blue, 1);
            if (has_uv)
                uvs.emplace_back(u, v);
            if (is_face)
                primitives.add_face(body.indices, static_cast<std::size_t>(vertex_count));
            if (is_edge)
                add_ply_edge(body.indices, vertex_count, edges);
        }
    }
    refuse_surplus(body.rest());
    rescale_byte_colors(vertices.colors);
    vertices.uv_sets.push_back(std::move(uvs));
    if (primitives.polygon_sizes.empty())
        primitives = Primitives::point_cloud(vertices.positions.size());
    const auto shared = std::make_shared<const ImportedVertices>(std::move(vertices));
    model.add_root({}, {shared, std::move(primitives)});
    if (!edges.empty())
        model.add_root("edges", ply_edge_mesh(*shared, std::move(edges)));
    return model;
}

} // namespace raypick::io
