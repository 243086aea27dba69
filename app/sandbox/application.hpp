/// The parts of a running sandbox, and what they do in each frame on either host.
#pragma once

#include "render/renderer.hpp"
#include "sandbox/event_router.hpp"

namespace raypick::sandbox {

/// It must end before its platform, which holds the OpenGL context and which the editor's threads wake.
struct Application {
    Application(Platform& host, editor::PlatformServices services)
        : platform{host}, editor{std::move(services)} {}

    /// Draws the scene and the panels into the target, or else the window, and hands the renderer's answers
    /// to the editor. Returns whether there were any, and so whether the picture is already out of date.
    bool draw(const render::Surface& surface, render::Quality quality,
              render::RenderTarget* target = nullptr);

    /// Plays the events, and presents a frame if there is a surface. Returns the seconds until the next frame
    /// is due; none if only an event can change the picture, so that an idle window sleeps.
    [[nodiscard]] std::optional<double> advance(const std::optional<render::Surface>& surface,
                                                std::span<const raw::Event> events);

    Platform& platform;
    render::Renderer renderer;
    editor::Editor editor;
    Gui panels{platform, editor};
    EventRouter router{platform, panels, editor};

private:
    std::optional<render::Surface> surface_;
    std::chrono::steady_clock::time_point rest_begins_;
    /// When the last frame began, if an animation was playing then.
    std::optional<std::chrono::steady_clock::time_point> animated_at_;
};

} // namespace raypick::sandbox
