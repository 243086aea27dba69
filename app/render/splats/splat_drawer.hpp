/// Draws splats as quads, with the variant of splat.frag that a pass needs.
#pragma once

#include "render/gl/program.hpp"
#include "render/splats/splat_order.hpp"

namespace raypick::render {

/// How many of an instance's splats are drawn when there is time for this share of them.
[[nodiscard]] std::size_t splats_drawn(const Instance& instance, double share);

class SplatDrawer {
public:
    explicit SplatDrawer(std::string_view macro);

    /// Puts the program in use, for the caller to set its own uniforms.
    Program& use() { return program_.use(); }
    /// Draws a range of the order, or with none, of the instance's slots.
    void draw(const Instance& instance, const SplatOrder* order, DrawRange range, const RenderView& eye);

private:
    Program program_;
    VertexArray inputs_;
    /// The indices of a number of quads, which are made on first use.
    std::optional<Buffer> quads_;
};

} // namespace raypick::render
