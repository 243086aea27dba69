/// What lies in a rectangle or lasso on the screen.
///
/// Selection is exact against the shapes, not their bounds, and resolves alpha masks to about a pixel. It
/// sees only what lies between the near and far planes, inside the viewport, and on the kept side of every
/// section plane.
#pragma once

#include <raypick/camera/view.hpp>
#include <raypick/picking/options.hpp>
#include <raypick/scene/scene.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace raypick {

/// A closed outline on the screen and what it encloses, the outline included. It may be concave or cross
/// itself: a point that it winds round, either way and any number of times, is in it.
struct Region {
    /// The last corner is joined to the first.
    std::vector<WindowPoint> outline;

    /// From any two opposite corners.
    [[nodiscard]] static Region rectangle(WindowPoint from, WindowPoint to) {
        return {{from, {to.x, from.y}, to, {from.x, to.y}}};
    }
    [[nodiscard]] static Region lasso(std::vector<WindowPoint> corners) { return {std::move(corners)}; }
};

enum class Coverage {
    touching, ///< some of it is in the region
    inside,   ///< all of it is, and neither the near nor the far plane cuts it
};

enum class Sight {
    through, ///< whatever is in front of it
    visible, ///< a pick also takes it at the centre of some pixel in the region
};

/// What `Coverage` and `Sight` are asked of.
enum class Level {
    objects, ///< whole objects
    parts,   ///< each part of an object
    faces,   ///< each face of a mesh, segment of lines, point of a cloud, billboard or splat; else as parts
};

struct SelectOptions {
    Coverage coverage = Coverage::touching;
    Sight sight = Sight::through;
    Level level = Level::objects;
    /// Layers, culling, alpha and the predicate, which is asked about one point of each triangle, segment or
    /// sphere. What they refuse is not there. The radius and snapping play no part.
    QueryOptions filters{};
};

struct SelectedPart {
    /// Its place in `Object::parts`.
    std::uint32_t part = 0;
    /// With `Level::faces`, in rising order: polygons of a mesh, segments of lines, points of a cloud,
    /// billboards, splats.
    std::vector<std::uint32_t> faces;

    friend bool operator==(const SelectedPart&, const SelectedPart&) = default;
};

struct Selected {
    ObjectId object{};
    std::uint64_t tag = 0;
    /// The parts that matched, in order; never empty.
    std::vector<SelectedPart> parts;

    friend bool operator==(const Selected&, const Selected&) = default;
};

/// In the scene's order. A region with no corner, or with one that is not finite, selects nothing.
[[nodiscard]] std::vector<Selected> select(const Scene& scene, const View& view, const Region& region,
                                           const SelectOptions& options = {});

} // namespace raypick
