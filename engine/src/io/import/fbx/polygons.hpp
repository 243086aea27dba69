/// Reads the control points of an FBX geometry, the polygons or lines between them, and their layers.
#pragma once

#include "io/import/fbx/object_graph.hpp"
#include "io/import/imported_model.hpp"

namespace raypick::io::fbx {

/// The polygons that have one of their model's materials.
struct Piece {
    std::int32_t material_slot = 0;
    std::vector<std::uint32_t> polygons{};
};

/// A line's segments are polygons of two corners.
struct Polygons {
    std::vector<Vec3> points{};
    /// Each is a control point.
    std::vector<std::uint32_t> corners{};
    /// Each polygon's first corner, and then the number of corners.
    std::vector<std::uint32_t> starts{0};
    /// For each polygon, whether its author made it invisible.
    std::vector<bool> holes{};
    /// In the order in which their materials first appear.
    std::vector<Piece> pieces{};
    /// Empty, or one for each corner.
    std::vector<Vec4f> colors{};
};

/// Takes a geometry of the subclass "Mesh" or "Line".
[[nodiscard]] Polygons read_polygons(const Object& geometry, Allowance& allowance);

/// Returns the layer of that name, or else the first, or else an empty record.
[[nodiscard]] const Record& uv_layer(const Object& geometry, std::string_view name);

/// Returns one for each corner.
[[nodiscard]] std::vector<Vec2f> read_uvs(const Record& layer, const Polygons& polygons,
                                          Allowance& allowance);

/// Reads an array of x, y and z.
[[nodiscard]] std::vector<Vec3> read_vectors(const Record& record, Allowance& allowance);

} // namespace raypick::io::fbx
