/// What a query on the screen may see, and the same carried into the space of one shape.
#pragma once

#include "picking/pieces.hpp"
#include "scene/scene_data.hpp"

#include <raypick/picking/options.hpp>

namespace raypick::detail {

/// Its forms are over `point - eye`.
struct Outlook {
    Vec3 eye;
    ScreenSpace screen;
    Cull cull = Cull::none;
    /// What is beyond one of these is not there.
    std::vector<Form> sections;
    /// What is beyond one of these is there, but out of bounds. At first, the near and far planes.
    std::vector<Form> limits;

    Outlook(const View& view, WindowPoint origin, std::span<const Plane> planes, Cull culling);

    void limit_to(const ScreenRect& rect);
};

/// Its forms are over the space of the shape's pieces.
class PartView {
public:
    PartView(const Outlook& outlook, const Shape& shape, const Space& space);

    [[nodiscard]] const Pieces& pieces() const { return pieces_; }
    [[nodiscard]] const ScreenSpace& screen() const { return screen_; }

    /// The sections, then the limits. The back of a sphere is culled by one more section.
    [[nodiscard]] std::span<const Form> cuts() const { return cuts_; }
    [[nodiscard]] std::span<const Form> sections() const { return cuts().first(section_count_); }
    [[nodiscard]] std::span<const Form> limits() const { return cuts().subspan(section_count_); }

    /// For a sphere: keeps the side that faces the viewer.
    [[nodiscard]] Form sphere_front() const { return {Vec3{viewer_}, -viewer_.w}; }

    /// Positive where a piece faces the viewer, and zero where it is edge on or has no normal.
    [[nodiscard]] double facing(const Piece& piece, const Vec3& point) const;

    [[nodiscard]] bool culls() const { return culls_triangles_; }
    [[nodiscard]] bool culls(const Piece& piece) const {
        return culls_triangles_ && facing(piece, Vec3{piece.corners[0]}) < 0;
    }

    /// Sets `polygon` to what the cuts leave of a flat piece. A plane, which runs off the screen without end,
    /// is also cut, well beyond `reach` window units from the origin.
    void clip_piece(const Piece& piece, double reach, std::vector<Vec4>& polygon) const;

    /// From the pieces' space to `point - eye`.
    [[nodiscard]] const Mat4& from_eye() const { return from_eye_; }
    [[nodiscard]] Vec3 to_world(const Vec3& point) const;

    /// A point of a piece as a hit on `placed`, which must be what this is a view of. Its distance is from
    /// the start of a ray.
    [[nodiscard]] SceneHit hit_at(const PlacedPart& placed, const Piece& piece, const Vec3& point,
                                  const Vec3& start) const;

private:
    Pieces pieces_;
    const Space* space_;
    Mat4 from_eye_;
    ScreenSpace screen_{};
    /// The eye; in an orthographic view, the direction toward the viewer.
    Vec4 viewer_{0, 0, 0, 0};
    std::vector<Form> cuts_;
    std::size_t section_count_ = 0;
    bool culls_triangles_ = false;
};

} // namespace raypick::detail
