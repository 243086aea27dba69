/// What an editor's queries cost, against a plain pick and against projecting every triangle.
#pragma once

#include <raypick/mesh/mesh.hpp>

namespace raypick::bench {

/// Medians of interleaved runs on one thread, with the model framed in a viewport of 1280 by 720.
struct EditorQueryFigures {
    /// A pick with no radius on the mesh, over cursors spread across the model's picture.
    double plain_pick_us = 0;

    // Picks at the same cursors with a radius of 8, each over the plain pick's time.
    double mesh_radius_ratio = 0;
    double mesh_snap_ratio = 0;
    /// On as many points as the mesh has triangles, one on each, as a scanner gives them.
    double scan_radius_ratio = 0;
    /// On as many points spread evenly through the mesh's bounds.
    double cloud_radius_ratio = 0;

    /// Selecting the faces that touch the left half of the screen.
    double select_ms = 0;
    /// Projecting every triangle to find the same faces, over `select_ms`.
    double select_speedup = 0;
};

/// The mesh must have its tree. Throws `Error` if selecting and projecting disagree.
[[nodiscard]] EditorQueryFigures measure_editor_queries(const Mesh& mesh);

} // namespace raypick::bench
