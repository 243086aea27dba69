#include "render/gl.hpp"
#include "render/image.hpp"
#include "report/json.hpp"
#include "sandbox/runs.hpp"
#include "sandbox/session.hpp"

#include <raypick/error.hpp>
#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <cmath>
#include <fstream>
#include <thread>

namespace raypick::sandbox {
namespace {

/// Returns whether one of them was an error.
bool report_problems(editor::Editor& editor) {
    bool failed = false;
    for (const editor::Message& problem : editor.take_problems()) {
        complain(problem.text);
        failed = failed || problem.severity == editor::Severity::error;
    }
    return failed;
}

void draw_to_the_end(Session& session, const render::Surface& surface, render::Canvas& canvas) {
    while (draw_frame(session, surface, render::Quality::draft, &canvas) || session.renderer.busy())
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
}

void save_png(const render::Image& image, const std::filesystem::path& path) {
    const std::string png = render::to_png(image);
    errno = 0;
    std::ofstream file{path, std::ios::binary};
    file.write(png.data(), static_cast<std::streamsize>(png.size()));
    file.close();
    if (!file)
        throw Error{fmt::format("{}: cannot write the screenshot: {}", io::to_utf8(path),
                                std::generic_category().message(errno))};
}

/// Leaves the picture of the disagreements in the canvas.
editor::GpuCompared compare_with_gpu(Session& session, const render::Surface& surface,
                                     render::Canvas& canvas) {
    editor::DrawList list = session.editor.draw_list();
    list.id_display = editor::IdDisplay::disagreements;
    while (true) {
        session.renderer.draw(list, surface, render::Quality::draft, &canvas);
        for (const editor::InputEvent& answer : session.renderer.take_answers())
            if (const auto* counts = std::get_if<editor::GpuCompared>(&answer))
                return *counts;
    }
}

} // namespace

int run_offscreen(const Options& options) {
    const WindowSize size = requested_size(options).value_or(Viewport{}.size);
    const auto to_pixels = [&](double side) { return static_cast<int>(std::lround(side * options.scale)); };
    const render::Surface surface{{to_pixels(size.width), to_pixels(size.height)}, size};

    // A hidden window's own pixels are undefined, and a display may not fit it.
    Session session{{64, 64}, Sizing::exact};
    render::Canvas canvas{{.depth = true}};
    start(session, options, surface);
    session.editor.finish_loading();
    if (report_problems(session.editor))
        return bad_input_status;

    session.editor.update();
    if (options.click)
        click(session.editor, *options.click);
    draw_to_the_end(session, surface, canvas);

    std::vector<std::string> lines =
        options.print ? session.editor.take_events() : std::vector<std::string>{};
    if (options.compare_gpu) {
        const editor::GpuCompared counts = compare_with_gpu(session, surface, canvas);
        lines.push_back(report::Json::object()
                            .add("pixels", counts.pixels)
                            .add("differ", counts.differ)
                            .add("differ_off_edges", counts.differ_off_edges)
                            .text());
    } else {
        do {
            draw_frame(session, surface, render::Quality::full, &canvas);
        } while (session.renderer.drafted());
    }
    if (options.screenshot)
        save_png(render::read_target(surface.pixels), *options.screenshot);
    print_lines(lines);
    return report_problems(session.editor) ? bad_input_status : 0;
}

} // namespace raypick::sandbox
