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

    /// While things move, drafts keep the window quick; a pause brings full quality.
    void draw(const render::Surface& surface, bool stirred) {
        const render::Renderer& renderer = session_.renderer;
        const bool resting = Clock::now() >= rest_begins_ && !renderer.uploading();
        // An event may be about to move the camera, and then a full picture would be wasted.
        const bool full = resting && !(stirred && !renderer.drafted());
        const bool outdated =
            draw_frame(session_, surface, full ? render::Quality::full : render::Quality::draft);
        session_.window.present();
        session_.window.set_title(session_.editor.title());

        const std::chrono::milliseconds pause{session_.router.dragging() ? 500 : 200};
        if (renderer.moved() && stirred)
            rest_begins_ = Clock::now() + pause;
        if (outdated)
            sleep_ = 0;
        else if (renderer.busy())
            sleep_ = renderer.uploading() ? 0.03 : 0.002;
        else if (renderer.drafted())
            sleep_ = std::chrono::duration<double>{rest_begins_ - Clock::now()}.count();
        else if (stirred) // One more frame ends any fade in the panels.
            sleep_ = std::chrono::duration<double>{pause}.count();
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
