/// The points of a shape that are drawn nearest the cursor, whatever hides them.
#pragma once

#include "picking/part_view.hpp"

#include <functional>

namespace raypick::detail {

/// Lower bounds on how far from a screen's origin the contents of boxes are drawn.
class GapGauge {
public:
    explicit GapGauge(const ScreenSpace& screen);

    /// In window units; infinity once it is known to be over `limit`.
    [[nodiscard]] double least_gap(const CenteredBox& box, double limit) const;

private:
    ScreenSpace screen_;
    /// The planes through the ray and along each axis, which are what can separate a line from a box.
    std::array<Form, 3> separators_{};
};

/// The nearest point of one vertex, edge or face.
struct Sighting {
    /// In window units.
    double gap = 0;
    Piece piece{};
    /// For a vertex its corner of the piece; for an edge, the corner that it starts from.
    unsigned corner = 0;
    /// In the pieces' space.
    Vec3 point{0, 0, 0};
};

/// What is still worth finding. A report may narrow it.
struct Scope {
    /// In window units, from the screen's origin.
    double limit = infinity;
    /// In the pieces' space. Nothing in them is reported.
    std::vector<ShadowVolume> shadows{};
};

using OnSighting = std::function<void(const Sighting&)>;

/// Reports every element of one kind that is in scope, nearer ones first as far as the shape's tree can tell.
/// Of a face it reports the rim: a ray finds what lies inside that.
void find_sightings(const PartView& part, Element kind, const Scope& scope, const OnSighting& report);

/// The same for one piece.
void find_sightings(const PartView& part, const Piece& piece, Element kind, const Scope& scope,
                    const OnSighting& report);

/// What a shape is made of: faces, edges for lines, or vertices for points.
[[nodiscard]] Element own_element(const Shape& shape);

struct ScreenNearest {
    /// In window units.
    double gap = 0;
    WindowPoint at;
    Vec3 point{0, 0, 0};
};

enum class FarPlane { cuts, ignored };

/// For a cursor whose ray misses a shape: the nearest point of its picture, of what the near and far
/// planes leave.
[[nodiscard]] std::optional<ScreenNearest> nearest_on_screen(const View& view, WindowPoint cursor,
                                                             const Shape& shape, const Space& space,
                                                             double limit, FarPlane far_plane);

/// At most the gap to anything within a box of the world.
[[nodiscard]] double least_screen_gap(const View& view, WindowPoint cursor, const Box& box);

} // namespace raypick::detail
