#include "sandbox/application.hpp"

#include <algorithm>
#include <utility>

namespace raypick::sandbox {

bool Application::draw(const render::Surface& surface, render::Quality quality,
                       render::RenderTarget* target) {
    editor.window.device = platform.device();
    panels.settle();
    renderer.draw(panels.compose(), surface, quality, target);
    Gui::draw();
    const auto answers = renderer.take_answers();
    for (const auto& answer : answers)
        std::visit([&](const auto& event) { editor.handle(event); }, answer);
    return !answers.empty();
}

std::optional<double> Application::advance(const std::optional<render::Surface>& surface,
                                           std::span<const raw::Event> events) {
    using Clock = std::chrono::steady_clock;
    const bool had_input = std::exchange(surface_, surface) != surface || !events.empty();
    if (surface)
        panels.fit(*surface);
    router.play(events);
    if (!surface) {
        editor.update();
        return std::nullopt;
    }

    // Time moves on after the events, so that a click lands on the pose that was drawn.
    const auto now = Clock::now();
    if (animated_at_)
        editor.advance(std::chrono::duration<double>{now - *animated_at_}.count());

    // While things move, drafts keep the window quick; a pause brings full quality. An event may be about to
    // move the camera, and then a full picture would be wasted.
    const bool resting = now >= rest_begins_ && !renderer.uploading() && !editor.animating();
    const bool full = resting && !(had_input && !renderer.drafted());
    const bool outdated = draw(*surface, full ? render::Quality::full : render::Quality::draft);
    platform.present(editor.title());

    const std::chrono::duration<double> pause{router.dragging() ? 0.5 : 0.2};
    if (renderer.moved() && had_input)
        rest_begins_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(pause);
    animated_at_ = editor.animating() ? std::optional{now} : std::nullopt;
    if (outdated)
        return 0;
    if (animated_at_)
        return std::max(1.0 / 60 - std::chrono::duration<double>{Clock::now() - now}.count(), 0.0);
    if (renderer.busy())
        return renderer.uploading() ? 0.03 : 0.002;
    if (renderer.drafted())
        return std::chrono::duration<double>{rest_begins_ - Clock::now()}.count();
    // One more frame ends any fade in the panels.
    return had_input ? std::optional{pause.count()} : std::nullopt;
}

} // namespace raypick::sandbox
