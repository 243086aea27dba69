/// The options that all queries share.
#pragma once

#include <raypick/picking/hit.hpp>

#include <cstdint>
#include <functional>
#include <vector>

namespace raypick {

enum class Cull {
    none,
    back,
    material, ///< back faces, except those of a mesh with `Sides::both`
};

/// Whether what a mesh's `AlphaMask` cuts out is passed through.
enum class Alpha { honor, ignore };

/// Bit n admits the objects of layer n.
struct Layers {
    std::uint32_t bits = 0xFFFFFFFF;
};

enum class Snap { off, on };

struct QueryOptions {
    Cull cull = Cull::none;
    Layers layers{};
    /// Asked about each hit; the ray goes on past one that it refuses. It is asked in no set order, and may
    /// be asked twice about one crossing.
    std::function<bool(const SceneHit&)> accept{};

    /// For `pick`: also reach what passes within this many window units of the cursor.
    double radius = 0;
    /// For `pick` with a radius: prefer a vertex, then an edge, that no surface hides.
    Snap snap = Snap::off;

    Alpha alpha = Alpha::honor;

    /// Objects to leave out, such as the one being dragged. They hide nothing either. The list is searched
    /// for each part that a query meets, so a layer is quicker for more than a few hundred.
    std::vector<ObjectId> excluded{};
};

} // namespace raypick
