/// The two ways to run the sandbox on the desktop. Both return the exit status, and throw `Error` for what
/// ends them.
#pragma once

#include "sandbox/application.hpp"
#include "sandbox/desktop/options.hpp"

namespace raypick::sandbox {

/// Until the user closes the window.
[[nodiscard]] int run_window(const Options& options);

/// `--screenshot` and `--compare-gpu`, which never show the window.
[[nodiscard]] int run_offscreen(const Options& options);

/// `--size`, else the scene's own, within the limit.
[[nodiscard]] std::optional<WindowSize> requested_size(const Options& options);

/// Opens the scene that the options name, on a surface of this size.
void start(Application& app, const Options& options, const render::Surface& surface);

/// A left click that goes straight to the scene.
void click(editor::Editor& editor, WindowPoint at);

/// Writes lines to standard output and flushes it. Throws `Error`.
void print_lines(const std::vector<std::string>& lines);

/// Writes the editor's new warnings and errors to standard error. Returns whether one was an error.
bool report_problems(editor::Editor& editor);

/// One line on standard error, after the program's name.
void complain(std::string_view message);

} // namespace raypick::sandbox
