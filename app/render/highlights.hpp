/// What marks the hovered and the selected: outlines and tinted faces.
#pragma once

#include "render/batches.hpp"

namespace raypick::render {

class Highlights {
public:
    /// Call it when the selection or the scene has changed.
    void read_faces(const editor::DrawList& list);

    /// Draws over `target`, which is of the eye's size. The scene's depth must be bound. Returns whether
    /// there was an outline to draw.
    bool draw(const editor::DrawList& list, std::span<const Instance> all, const Eye& eye, Effort effort,
              Canvas& target);

private:
    struct Faces {
        editor::Target part;
        Level triangles;
    };

    void draw_faces(std::span<const Instance> all, const Eye& eye, std::size_t sections);

    std::vector<Faces> faces_;
    SmoothCanvas mask_{{}};
    BatchPainter painter_{"mask.frag"};
    Program outline_{{"rect.vert", "outline.frag"}};
};

} // namespace raypick::render
