#include "sandbox/runs.hpp"
#include "sandbox/session.hpp"

#include <raypick/error.hpp>

#include <utility>

namespace raypick::sandbox {
namespace {

using Clock = std::chrono::steady_clock;

/// Draws only when something has happened, so that an idle window sleeps.
class Loop {
public:
    Loop(Session& session, const Options& options)
        : session_{session}, printing_{options.print}, first_click_{options.click} {}

    int run() {
        while (true) {
            frame();
            if (session_.editor.wants_to_quit())
                return status_;
            session_.window.wait(sleep_, [this] { frame(); });
        }
    }

private:
    void frame() {
        const std::optional<render::Surface> surface = session_.window.surface();
        const std::vector<raw::Event> events = session_.window.take_events();
        const bool stirred = std::exchange(surface_, surface) != surface || !events.empty();
        if (surface)
            session_.panels.fit(*surface);
        session_.router.play(events);

        sleep_.reset();
        if (surface)
            draw(*surface, stirred);
        else
            session_.editor.update();

        // "ready" must not come before the scene can be seen.
        if (!surface || !session_.renderer.uploading())
            report();
        if (first_click_ && !session_.editor.loading()) {
            click(session_.editor, *std::exchange(first_click_, std::nullopt));
            sleep_ = 0;
        }
    }

    /// While the user is at work, drafts keep the window quick. A pause brings one frame at full quality,
    /// which also ends any fade in the panels.
    void draw(const render::Surface& surface, bool stirred) {
        const bool resting = !stirred && Clock::now() >= rest_begins_;
        const bool full = !drawn_ || (resting && !session_.renderer.uploading());
        const bool outdated =
            draw_frame(session_, surface, full ? render::Quality::full : render::Quality::draft);
        session_.window.present();
        session_.window.set_title(session_.editor.title());
        drawn_ = true;

        if (stirred)
            rest_begins_ = Clock::now() + std::chrono::milliseconds{session_.router.dragging() ? 500 : 200};
        if (outdated)
            sleep_ = 0;
        else if (session_.renderer.busy())
            sleep_ = session_.renderer.uploading() ? 0.03 : 0.002;
        else if (!resting || session_.renderer.drafted())
            sleep_ = std::chrono::duration<double>{rest_begins_ - Clock::now()}.count();
    }

    void report() {
        for (const editor::Message& problem : session_.editor.take_problems())
            complain(problem.text);
        const std::vector<std::string> lines = session_.editor.take_events();
        if (!printing_)
            return;
        try {
            print_lines(lines);
        } catch (const Error& error) {
            // Closing this way still asks about unsaved changes.
            complain(error.what());
            printing_ = false;
            status_ = bad_input_status;
            session_.editor.handle(editor::CloseRequested{});
            sleep_ = 0;
        }
    }

    Session& session_;
    bool printing_;
    std::optional<WindowPoint> first_click_;
    std::optional<render::Surface> surface_;
    bool drawn_ = false;
    Clock::time_point rest_begins_;
    /// In seconds, before the next frame is due. None is due without it.
    std::optional<double> sleep_;
    int status_ = 0;
};

} // namespace

int run_window(const Options& options) {
    const std::optional<WindowSize> wanted = requested_size(options);
    const WindowSize size = wanted.value_or(Viewport{}.size);
    Session session{size, wanted ? Sizing::exact : Sizing::to_suit_display};
    const render::Surface nominal{{static_cast<int>(size.width), static_cast<int>(size.height)}, size};
    start(session, options, session.window.surface().value_or(nominal));
    session.window.show();
    return Loop{session, options}.run();
}

} // namespace raypick::sandbox
