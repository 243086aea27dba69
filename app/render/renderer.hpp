/// Draws a draw list with OpenGL 3.3, all but its labels and screen paths.
#pragma once

#include "draw/draw_list.hpp"
#include "draw/gpu_answers.hpp"
#include "render/gl/pixels.hpp"

#include <memory>
#include <vector>

namespace raypick::render {

class RenderTarget;

enum class Quality {
    /// As much as keeps the window live, for while things move.
    draft,
    /// A large scene takes several frames to get there.
    full,
};

/// The picture of the scene is kept from frame to frame, and drawn again only when it would differ. The
/// renderer needs a current context for as long as it lives.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Draws into the target, which needs a depth buffer, or else into the window; and leaves that
    /// bound. A kept picture of full quality serves for a draft too.
    void draw(const draw::DrawList& list, const Surface& surface, Quality quality,
              RenderTarget* target = nullptr);

    /// `GpuPicked` and `GpuCompared`, as they come in. Call it before the scene changes again.
    [[nodiscard]] std::vector<draw::GpuAnswer> take_answers();

    /// Whether some shapes are still on their way to the GPU. More frames bring them.
    [[nodiscard]] bool uploading() const;
    /// Whether more frames will bring shapes or answers.
    [[nodiscard]] bool busy() const;
    /// Whether the last frame showed a change of scene, view, hover or selection.
    [[nodiscard]] bool moved() const;
    /// Whether more frames at full quality will look better.
    [[nodiscard]] bool drafted() const;

private:
    class Passes;

    /// The main view's, then each inset's.
    std::vector<std::unique_ptr<Passes>> views_;
};

} // namespace raypick::render
