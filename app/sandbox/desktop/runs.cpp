#include "sandbox/desktop/runs.hpp"

#include "report/console.hpp"
#include "report/text.hpp"

#include <raypick/error.hpp>

#include <fmt/format.h>

#include <cmath>
#include <cstdio>

namespace raypick::sandbox {

std::optional<WindowSize> requested_size(const Options& options) {
    const auto size = options.size ? options.size : editor::wanted_window_size(options.scene);
    if (!size)
        return std::nullopt;
    if (std::max(size->width, size->height) * options.scale > largest_side)
        throw Error{fmt::format("{}a picture of {:.0f} x {:.0f} pixels is past the limit of {} a side{}",
                                options.size ? "" : options.scene + ": ", size->width * options.scale,
                                size->height * options.scale, largest_side,
                                options.size ? "" : "; give --size")};
    return WindowSize{std::max(std::round(size->width), 1.0), std::max(std::round(size->height), 1.0)};
}

void start(Application& app, const Options& options, const render::Surface& surface) {
    app.panels.fit(surface);
    if (!options.panels)
        app.editor.panels.visible = false;
    app.editor.dialogs.opens_solid = options.ignore_alpha;
    app.editor.open(options.scene, options.playback);
}

void click(editor::Editor& editor, WindowPoint at) {
    editor.handle(editor::CursorMoved{at});
    editor.update();
    editor.handle(editor::ButtonPressed{editor::Button::left, at});
    editor.handle(editor::ButtonReleased{editor::Button::left, at});
}

void print_lines(const std::vector<std::string>& lines) {
    for (const std::string& line : lines)
        report::write_output(line + "\n");
    report::flush_output();
}

bool report_problems(editor::Editor& editor) {
    bool failed = false;
    for (const editor::Message& problem : editor.notifications.take_problems()) {
        complain(problem.text);
        failed = failed || problem.severity == editor::Severity::error;
    }
    return failed;
}

void complain(std::string_view message) {
    std::fputs(fmt::format("raypick-sandbox: {}\n", report::printable(message)).c_str(), stderr);
}

} // namespace raypick::sandbox
