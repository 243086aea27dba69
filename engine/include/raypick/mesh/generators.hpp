/// Generated meshes, centred on the origin, with shared vertices and outward faces. Each throws `Error` for
/// too few divisions to make the shape, or more than 200 million triangles' worth.
#pragma once

#include <raypick/mesh/mesh.hpp>

namespace raypick {

/// How finely a surface is cut. The mesh has about `2 * along * across` triangles.
struct Divisions {
    std::uint32_t along = 64;
    std::uint32_t across = 32;
};

/// Closed, of radius 1: `along` the equator, `across` from pole to pole.
[[nodiscard]] Mesh make_sphere(Divisions divisions = {}, const BuildOptions& options = {});

/// Closed, from -1 to 1, of six quads.
[[nodiscard]] Mesh make_box(const BuildOptions& options = {});

/// Closed, of radius 1, from -1 to 1 in y: `along` the rim, `across` from cap to cap.
[[nodiscard]] Mesh make_cylinder(Divisions divisions = {64, 1}, const BuildOptions& options = {});

/// Closed and upright in y: `along` the equator, `across` from pole to pole. `height` is from tip to tip.
/// Throws `Error` unless the radius is positive and the height is at least twice the radius.
[[nodiscard]] Mesh make_capsule(double radius = 0.5, double height = 2, Divisions divisions = {},
                                const BuildOptions& options = {});

/// Flat, from -1 to 1, facing +y, of quads: `along` x, `across` z.
[[nodiscard]] Mesh make_grid(Divisions divisions = {16, 16}, const BuildOptions& options = {});

/// A closed tube of quads tied in a trefoil, within radius 1: `along` the knot, `across` round the tube.
[[nodiscard]] Mesh make_torus_knot(Divisions divisions = {256, 32}, const BuildOptions& options = {});

} // namespace raypick
