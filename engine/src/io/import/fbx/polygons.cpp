#include "io/import/fbx/polygons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace raypick::io::fbx {
namespace {

/// The last index of a polygon or a line has its bits inverted.
std::uint32_t point_of(std::int32_t index, const Polygons& polygons) {
    const auto point = static_cast<std::uint32_t>(index < 0 ? ~index : index);
    if (point >= polygons.points.size())
        throw Error{fmt::format("it names vertex {}, but there are only {}, counted from 0", point,
                                polygons.points.size())};
    return point;
}

void end_polygon(Polygons& polygons) {
    polygons.starts.push_back(static_cast<std::uint32_t>(polygons.corners.size()));
}

void add_polygons(std::span<const std::int32_t> indices, Polygons& polygons) {
    for (const std::int32_t& index : indices) {
        polygons.corners.push_back(point_of(index, polygons));
        if (index < 0 || &index == &indices.back())
            end_polygon(polygons);
    }
}

/// A line that is left without an end goes back to the first index.
void add_segments(std::span<const std::int32_t> indices, Polygons& polygons) {
    for (std::size_t i = 0; i < indices.size(); ++i)
        if (indices[i] >= 0) {
            polygons.corners.push_back(point_of(indices[i], polygons));
            polygons.corners.push_back(point_of(indices[(i + 1) % indices.size()], polygons));
            end_polygon(polygons);
        }
}

std::vector<Piece> split_by_material(const Record& layer, std::size_t polygon_count, Allowance& allowance) {
    std::vector<std::int32_t> slots = layer["Materials"].integers(allowance);
    if (layer["MappingInformationType"].text() != "ByPolygon")
        slots.assign(polygon_count, slots.empty() ? 0 : std::int32_t{slots.front()});
    slots.resize(polygon_count);
    std::vector<Piece> pieces;
    std::map<std::int32_t, std::size_t> piece_of;
    for (std::uint32_t polygon = 0; polygon < polygon_count; ++polygon) {
        const auto [entry, is_new] = piece_of.try_emplace(slots[polygon], pieces.size());
        if (is_new)
            pieces.push_back({slots[polygon]});
        pieces[entry->second].polygons.push_back(polygon);
    }
    return pieces;
}

/// Reads a layer element, which maps its values to corners, control points or polygons, perhaps through
/// indices. Exporters give a corner that has no value an index out of range.
template <typename Value>
std::vector<Value> values_by_corner(const Record& layer, std::string_view values_name,
                                    std::string_view indices_name, const Value& fallback,
                                    const Polygons& polygons, Allowance& allowance) {
    constexpr std::size_t width = Value::length();
    const std::vector<double> values = layer[values_name].numbers(allowance);
    const bool is_indexed =
        layer["ReferenceInformationType"].text() != "Direct" && layer[indices_name].exists();
    const std::vector<std::int32_t> indices =
        is_indexed ? layer[indices_name].integers(allowance) : std::vector<std::int32_t>{};
    const std::string_view mapping = layer["MappingInformationType"].text();
    const bool by_point = mapping.starts_with("ByVert") || mapping == "ByControlPoint";
    const bool by_polygon = mapping == "ByPolygon";
    const bool all_same = mapping == "AllSame";
    allowance.spend(polygons.corners.size());
    std::vector<Value> result(polygons.corners.size(), fallback);
    for (std::size_t corner = 0, polygon = 0; corner < result.size(); ++corner) {
        polygon += corner == polygons.starts[polygon + 1] ? 1 : 0;
        std::size_t at = by_point ? polygons.corners[corner] : by_polygon ? polygon : all_same ? 0 : corner;
        if (is_indexed)
            at = at < indices.size() ? static_cast<std::uint32_t>(indices[at]) : values.size();
        for (std::size_t i = 0; i < width && at < values.size() / width; ++i)
            if (const auto value = static_cast<float>(values[width * at + i]); std::isfinite(value))
                result[corner][static_cast<int>(i)] = value;
    }
    return result;
}

} // namespace

std::vector<Vec3> read_vectors(const Record& record, Allowance& allowance) {
    const std::vector<double> numbers = record.numbers(allowance);
    if (numbers.size() % 3 != 0)
        throw Error{fmt::format("{} needs three numbers for each vertex", in_quotes(record.name))};
    std::vector<Vec3> vectors;
    vectors.reserve(numbers.size() / 3);
    for (std::size_t i = 0; i < numbers.size(); i += 3)
        vectors.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
    return vectors;
}

Polygons read_polygons(const Object& geometry, Allowance& allowance) {
    const bool is_line = geometry.subclass == "Line";
    Polygons polygons{read_vectors(geometry[is_line ? "Points" : "Vertices"], allowance)};
    if (is_line)
        add_segments(geometry["PointsIndex"].integers(allowance), polygons);
    else
        add_polygons(geometry["PolygonVertexIndex"].integers(allowance), polygons);
    const std::size_t count = polygons.starts.size() - 1;
    polygons.pieces = split_by_material(geometry["LayerElementMaterial"], count, allowance);
    for (const double is_hole : geometry["LayerElementHole"]["Hole"].numbers(allowance))
        polygons.holes.push_back(is_hole != 0);
    polygons.holes.resize(count);
    if (const Record& layer = geometry["LayerElementColor"]; layer.exists())
        polygons.colors = values_by_corner(layer, "Colors", "ColorIndex", Vec4f(1), polygons, allowance);
    return polygons;
}

const Record& uv_layer(const Object& geometry, std::string_view name) {
    for (const Record& layer : geometry.record->children)
        if (layer.name == "LayerElementUV" && layer["Name"].text() == name)
            return layer;
    return geometry["LayerElementUV"];
}

std::vector<Vec2f> read_uvs(const Record& layer, const Polygons& polygons, Allowance& allowance) {
    return values_by_corner(layer, "UV", "UVIndex", Vec2f(0), polygons, allowance);
}

} // namespace raypick::io::fbx
