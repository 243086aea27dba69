#include "render/gl/image.hpp"
#include "render/gl/objects.hpp"
#include "report/console.hpp"
#include "report/json.hpp"
#include "sandbox/desktop/model_trial.hpp"
#include "sandbox/desktop/runs.hpp"
#include "sandbox/desktop/window.hpp"

#include <raypick/error.hpp>
#include <raypick/io/replace_file.hpp>
#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <cmath>
#include <fstream>
#include <thread>

namespace raypick::sandbox {
namespace {

void draw_to_the_end(Application& app, const render::Surface& surface, render::RenderTarget& target) {
    while (app.draw(surface, render::Quality::draft, &target) || app.renderer.busy())
        std::this_thread::sleep_for(std::chrono::milliseconds{20});
}

void write_to_device(const std::filesystem::path& path, std::string_view bytes) {
    errno = 0;
    std::ofstream device{path, std::ios::binary};
    device << bytes;
    device.close();
    if (!device)
        throw Error{"cannot write the screenshot: " + std::generic_category().message(errno)};
}

/// A file gets the whole picture or stays as it was. A device or a pipe cannot be replaced, so it is written
/// to.
void save_png(const render::Image& image, const std::filesystem::path& path) try {
    std::error_code ignored;
    (std::filesystem::is_other(path, ignored) ? write_to_device : io::replace_file)(path,
                                                                                    render::to_png(image));
} catch (const Error& error) {
    throw Error{fmt::format("{}: {}", io::to_utf8(path), error.what())};
}

/// Leaves the picture of the disagreements in the target.
draw::GpuCompared compare_with_gpu(Application& app, const render::Surface& surface,
                                   render::RenderTarget& target) {
    draw::DrawList list = app.editor.draw_list();
    list.id_display = draw::IdDisplay::disagreements;
    while (true) {
        app.renderer.draw(list, surface, render::Quality::draft, &target);
        for (const draw::GpuAnswer& answer : app.renderer.take_answers())
            if (const auto* counts = std::get_if<draw::GpuCompared>(&answer))
                return *counts;
    }
}

report::Json json_of(const draw::DepthDifferences& differences) {
    return report::Json::object()
        .add("pixels", differences.pixels)
        .add("median", differences.median)
        .add("p95", differences.percentile_95)
        .add("p99", differences.percentile_99)
        .add("worst", differences.worst);
}

report::Json json_of(const draw::GpuCompared& counts) {
    report::Json json = report::Json::object()
                            .add("pixels", counts.pixels)
                            .add("differ", counts.differ)
                            .add("differ_off_edges", counts.differ_off_edges);
    if (const auto& splats = counts.splats)
        json.add("splat_pixels", splats->pixels)
            .add("splat_depth", json_of(splats->everywhere))
            .add("splat_depth_off_edges", json_of(splats->off_edges));
    return json;
}

} // namespace

int run_offscreen(const Options& options) {
    const WindowSize size = requested_size(options).value_or(Viewport{}.size);
    const auto to_pixels = [&](double side) { return static_cast<int>(std::lround(side * options.scale)); };
    const render::Surface surface{{to_pixels(size.width), to_pixels(size.height)}, size};

    // A hidden window's own pixels are undefined, and a display may not fit it.
    Window window{{64, 64}, Sizing::exact};
    Application app{window, {.vet_assimp_model = try_model}};
    render::RenderTarget target{{.depth = true}};
    start(app, options, surface);
    app.editor.finish_loading();
    if (report_problems(app.editor))
        return report::bad_input_status;
    if (app.editor.dialogs.prompt() == editor::Prompt::cut_outs)
        throw Error{fmt::format("{}: {}; give --ignore-alpha to treat the model as solid", options.scene,
                                app.editor.dialogs.held().undecoded_cut_outs.front())};

    app.panels.settle(); // The cards decide where a lesson is framed.
    if (options.click)
        click(app.editor, *options.click);
    draw_to_the_end(app, surface, target);

    std::vector<std::string> lines =
        options.print ? app.editor.notifications.take_events() : std::vector<std::string>{};
    if (options.compare_gpu) {
        lines.push_back(json_of(compare_with_gpu(app, surface, target)).text());
    } else {
        do {
            app.draw(surface, render::Quality::full, &target);
        } while (app.renderer.drafted());
    }
    if (options.screenshot)
        save_png(render::read_target(surface.pixels), *options.screenshot);
    print_lines(lines);
    return report_problems(app.editor) ? report::bad_input_status : 0;
}

} // namespace raypick::sandbox
