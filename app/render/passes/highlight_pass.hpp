/// Hover and selection: outlines found by dilating a silhouette mask, and tinted faces.
#pragma once

#include "render/scene/batch_drawer.hpp"

namespace raypick::render {

class HighlightPass {
public:
    /// Call it when the selection or the scene has changed.
    void read_faces(const draw::DrawList& list, std::span<const Instance> all);

    /// Draws over `target`, which is of the eye's size. The scene's depth must be bound. Returns whether
    /// there was an outline to draw.
    bool draw(const draw::DrawList& list, std::span<const Instance> all, const RenderView& eye, Budget budget,
              RenderTarget& target);

private:
    struct Faces {
        draw::ObjectRef part;
        Lod triangles;
    };

    void draw_faces(std::span<const Instance> all, const RenderView& eye);

    std::vector<Faces> faces_;
    MsaaTarget mask_{{}};
    BatchDrawer drawer_{"mask.frag"};
    Program outline_{{"rect.vert", "outline.frag"}};
};

} // namespace raypick::render
