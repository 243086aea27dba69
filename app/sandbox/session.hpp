/// The parts of a running sandbox, and what they do in every frame.
#pragma once

#include "render/renderer.hpp"
#include "sandbox/options.hpp"
#include "sandbox/router.hpp"

namespace raypick::sandbox {

/// The members end in reverse: the editor's threads before the window that they wake, and OpenGL's objects
/// before their context.
struct Session {
    Session(WindowSize size, Sizing sizing);

    Window window;
    render::Renderer renderer;
    editor::Editor editor;
    Interface panels{window, editor};
    Router router{panels, editor};
};

inline constexpr int bad_input_status = 2;

/// `--size`, else the scene's own, within the limit.
[[nodiscard]] std::optional<WindowSize> requested_size(const Options& options);

/// Opens the scene that the options name, on a surface of this size.
void start(Session& session, const Options& options, const render::Surface& surface);

/// Draws the scene and the panels into the canvas, or else the window, and hands the renderer's answers to
/// the editor. Returns whether there were any, and so whether the picture is already out of date.
bool draw_frame(Session& session, const render::Surface& surface, render::Quality quality,
                render::Canvas* canvas = nullptr);

/// A left click that goes straight to the scene.
void click(editor::Editor& editor, WindowPoint at);

/// Writes lines to standard output and flushes it. Throws `Error`.
void print_lines(const std::vector<std::string>& lines);

/// One line on standard error, after the program's name.
void complain(std::string_view message);

} // namespace raypick::sandbox
