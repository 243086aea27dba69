/// The draw list's lines, handles, markers and planes. Their shaders smooth their own edges and look up
/// the scene's depth, so they are drawn over a finished picture of the scene, which can be kept.
#pragma once

#include "editor/draw_list.hpp"
#include "render/eye.hpp"
#include "render/program.hpp"

namespace raypick::render {

class Helpers {
public:
    /// Draws over the current target, and uses its depth buffer. The scene's depth must be bound.
    void draw(const editor::DrawList& list, const Eye& eye);

private:
    /// What is `Behind::shown` is drawn on top of the rest.
    enum class Tier { in_scene, on_top };

    [[nodiscard]] static Tier tier_of(editor::Behind behind);

    void draw_solids(const editor::DrawList& list, const Eye& eye, Tier tier);
    void draw_lines(const editor::DrawList& list, const Eye& eye, Tier tier);
    void draw_fills(const editor::DrawList& list, const Eye& eye, Tier tier);
    void draw_patches(const editor::DrawList& list, const Eye& eye);

    Program ball_{{"rect.vert", "solid.frag"}};
    Program cone_{{"rect.vert", "solid.frag"}, "#define CONE"};
    Program line_{{"line.vert", "line.frag"}};
    Program fill_{{"fill.vert", "fill.frag"}};
    Program patch_{{"rect.vert", "patch.frag"}};
    VertexArray line_inputs_;
    VertexArray fill_inputs_;
    Buffer vertices_;
};

} // namespace raypick::render
