/// Helper lines are clipped and projected here, in double: a float could not place a line whose ends are far
/// outside the picture.
#pragma once

#include "editor/draw_list.hpp"
#include "render/eye.hpp"

#include <vector>

namespace raypick::render {

/// Of what is behind a solid surface.
[[nodiscard]] float hidden_opacity(editor::Behind behind);

/// A plane patch, in offsets from the eye.
struct Square {
    Vec3 center;
    /// Unit, along its sides.
    Vec3 u;
    Vec3 v;
    /// In order around it.
    std::array<Vec3, 4> corners;
};

[[nodiscard]] Square square_of(const editor::PlanePatch& patch, const Eye& eye);

/// The inputs of line.vert.
struct GpuLine {
    glm::vec4 ends;
    editor::Color color;
    glm::vec4 stroke;
    glm::vec2 depths;
    glm::vec2 veiled;
};

class LineProjector {
public:
    LineProjector(const Eye& eye, std::span<const editor::PlanePatch> patches);

    /// None for a line that is out of sight.
    [[nodiscard]] std::optional<GpuLine> project(const editor::Line& line) const;

private:
    /// Forms that are all positive within a convex region.
    using Walls = std::array<Vec4, 5>;

    const Eye& eye_;
    Walls in_sight_{};
    std::vector<Walls> behind_patches_;
};

} // namespace raypick::render
