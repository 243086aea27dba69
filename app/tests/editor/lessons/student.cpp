#include "student.hpp"

#include "editor/document/commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace raypick::editor {

void after_random_drags(Driver& user, unsigned seed, int count, const std::function<void()>& check) {
    constexpr int drags_in_a_row = 4;
    // The standard distributions differ between libraries, and the generator does not.
    std::mt19937 random{seed};
    const auto share = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
    const auto undo_drags = [&] {
        while (user.document().can_undo())
            undo(user.context());
        user.editor.update();
    };
    const WindowSize size = user.editor.window.viewport.size;
    const auto faults = [] {
        return testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count();
    };
    const int earlier_faults = faults();
    user.document().clear_history();
    for (int drag = 0; drag < count && faults() == earlier_faults; ++drag) {
        if (drag % drags_in_a_row == 0)
            undo_drags();
        const std::vector<Handle> handles = user.editor.sessions.mode().handles(user.context());
        if (handles.empty())
            break;
        const Handle& handle = handles[random() % handles.size()];
        const auto from = project(user.view(), handle.ball.center);
        if (!from || !contains(user.editor.window.viewport, *from))
            continue;
        const double reach = random() % 2 == 0 ? 0.25 : 1;
        const WindowPoint to{from->x + reach * (share() * size.width - from->x),
                             from->y + reach * (share() * size.height - from->y)};
        // A shorter move would be a click.
        if (window_distance(*from, to) < 8)
            continue;
        user.editor.handle(ButtonPressed{Button::left, *from});
        user.editor.handle(CursorMoved{to});
        user.editor.handle(ButtonReleased{Button::left, to});
        user.editor.handle(CursorLeft{});
        user.editor.update();
        SCOPED_TRACE(fmt::format("seed {}, drag {}: {} to ({}, {})", seed, drag, handle.name, to.x, to.y));
        check();
    }
    undo_drags();
}

bool drag_until(Driver& user, std::string_view handle, WindowPoint stride,
                const std::function<bool()>& done) {
    WindowPoint at = user.on_screen(user.handle(handle));
    user.send(ButtonPressed{Button::left, at});
    while (!done() && contains(user.editor.window.viewport, beside(at, stride.x, stride.y))) {
        at = beside(at, stride.x, stride.y);
        user.send(CursorMoved{at});
    }
    user.send(ButtonReleased{Button::left, at});
    return done();
}

} // namespace raypick::editor
