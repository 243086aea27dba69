/// Hover and selection: outlines found by dilating a silhouette mask, and tinted faces.
#pragma once

#include "render/scene/batch_drawer.hpp"
#include "render/splats/splat_mask.hpp"

namespace raypick::render {

class HighlightPass {
public:
    /// A draft is one that a larger budget would improve.
    enum class Outline { none, draft, final };

    /// Call it when the selection or the scene has changed.
    void read_faces(const draw::DrawList& list, std::span<const Instance> all);

    /// Call it when the scene has changed.
    void forget_instances() { splat_mask_.forget(); }

    /// Draws over `target`, which is of the eye's size. The scene's depth must be bound.
    Outline draw(const draw::DrawList& list, std::span<const Instance> all, const RenderView& eye,
                 Budget budget, RenderTarget& target);

private:
    struct Faces {
        draw::ObjectRef part;
        Lod triangles;
    };

    struct ChosenSplats {
        const Instance* instance;
        SplatOrder slots;
    };

    void draw_faces(std::span<const Instance> all, const RenderView& eye);
    void draw_chosen_splats(const RenderView& eye, RenderTarget& target);

    std::vector<Faces> faces_;
    std::vector<ChosenSplats> chosen_splats_;
    SplatMask splat_mask_;
    MsaaTarget mask_{{}};
    BatchDrawer drawer_{"mask.frag"};
    Program outline_{{"rect.vert", "outline.frag"}};
};

} // namespace raypick::render
