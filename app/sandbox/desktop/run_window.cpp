#include "report/console.hpp"
#include "sandbox/desktop/model_trial.hpp"
#include "sandbox/desktop/runs.hpp"
#include "sandbox/desktop/window.hpp"

#include <raypick/error.hpp>

#include <utility>

namespace raypick::sandbox {
namespace {

/// Returns false if standard output has failed.
bool report_news(editor::Editor& editor, bool print) try {
    report_problems(editor);
    const std::vector<std::string> lines = editor.notifications.take_events();
    if (print)
        print_lines(lines);
    return true;
} catch (const Error& error) {
    complain(error.what());
    return false;
}

} // namespace

int run_window(const Options& options) {
    const std::optional<WindowSize> wanted = requested_size(options);
    const WindowSize size = wanted.value_or(Viewport{}.size);
    Window window{size, wanted ? Sizing::exact : Sizing::to_suit_display};
    Application app{window, {.wake = Window::wake, .vet_assimp_model = try_model}};
    const render::Surface nominal{{static_cast<int>(size.width), static_cast<int>(size.height)}, size};
    start(app, options, window.surface().value_or(nominal));
    window.show();

    std::optional<WindowPoint> first_click = options.click;
    // In seconds, before the next frame is due. None is due without it.
    std::optional<double> sleep;
    int status = 0;
    const auto frame = [&] {
        const std::optional<render::Surface> surface = window.surface();
        sleep = app.advance(surface, window.take_events());
        // "ready" must not come before the scene can be seen.
        const bool may_report = !surface || !app.renderer.uploading();
        if (may_report && !report_news(app.editor, options.print && status == 0)) {
            status = report::bad_input_status;
            app.editor.handle(editor::CloseRequested{}); // This still asks about unsaved changes.
            sleep = 0;
        }
        if (first_click && !app.editor.loading() && !app.editor.dialogs.asking()) {
            click(app.editor, *std::exchange(first_click, std::nullopt));
            sleep = 0;
        }
    };
    for (frame(); !app.editor.dialogs.wants_to_quit(); frame())
        window.wait(sleep, frame);
    return status;
}

} // namespace raypick::sandbox
