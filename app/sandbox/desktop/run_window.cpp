#include "sandbox/desktop/model_trial.hpp"
#include "sandbox/desktop/runs.hpp"
#include "sandbox/desktop/window.hpp"

#include <raypick/error.hpp>

#include <utility>

namespace raypick::sandbox {
namespace {

class Loop {
public:
    Loop(Window& window, Application& app, const Options& options)
        : window_{window}, app_{app}, printing_{options.print}, first_click_{options.click} {}

    int run() {
        while (true) {
            frame();
            if (app_.editor.dialogs.wants_to_quit())
                return status_;
            window_.wait(sleep_, [this] { frame(); });
        }
    }

private:
    void frame() {
        const std::optional<render::Surface> surface = window_.surface();
        sleep_ = app_.advance(surface, window_.take_events());

        // "ready" must not come before the scene can be seen.
        if (!surface || !app_.renderer.uploading())
            report();
        if (first_click_ && !app_.editor.loading()) {
            click(app_.editor, *std::exchange(first_click_, std::nullopt));
            sleep_ = 0;
        }
    }

    void report() {
        for (const editor::Message& problem : app_.editor.notifications.take_problems())
            complain(problem.text);
        const std::vector<std::string> lines = app_.editor.notifications.take_events();
        if (!printing_)
            return;
        try {
            print_lines(lines);
        } catch (const Error& error) {
            // Closing this way still asks about unsaved changes.
            complain(error.what());
            printing_ = false;
            status_ = bad_input_status;
            app_.editor.handle(editor::CloseRequested{});
            sleep_ = 0;
        }
    }

    Window& window_;
    Application& app_;
    bool printing_;
    std::optional<WindowPoint> first_click_;

    /// In seconds, before the next frame is due. None is due without it.
    std::optional<double> sleep_;
    int status_ = 0;
};

} // namespace

int run_window(const Options& options) {
    const std::optional<WindowSize> wanted = requested_size(options);
    const WindowSize size = wanted.value_or(Viewport{}.size);
    Window window{size, wanted ? Sizing::exact : Sizing::to_suit_display};
    Application app{window, {.wake = Window::wake, .vet_model = try_model}};
    const render::Surface nominal{{static_cast<int>(size.width), static_cast<int>(size.height)}, size};
    start(app, options, window.surface().value_or(nominal));
    window.show();
    return Loop{window, app, options}.run();
}

} // namespace raypick::sandbox
