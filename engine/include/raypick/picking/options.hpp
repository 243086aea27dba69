/// The options that all queries share.
#pragma once

#include <raypick/picking/hit.hpp>

#include <cstdint>
#include <functional>
#include <initializer_list>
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

/// A set of roles, such as `{Role::solid, Role::backdrop}`. The default has all of them.
struct Roles {
    /// Bit n admits the role whose enumerator is n.
    std::uint8_t bits = 0xFF;

    Roles() = default;
    Roles(std::initializer_list<Role> roles) : bits{0} {
        for (const Role role : roles)
            bits = static_cast<std::uint8_t>(bits | 1U << static_cast<unsigned>(role));
    }

    [[nodiscard]] bool contains(Role role) const { return (bits >> static_cast<unsigned>(role) & 1) != 0; }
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
    /// Objects of other roles are left out, so that a line of sight, say, can pass through volumes.
    Roles roles{};

    /// For a cast or a cone: the view that billboards face. With none, they are passed by. A query that takes
    /// a view uses its own, and the queries in world space use none.
    const View* view = nullptr;
};

} // namespace raypick
