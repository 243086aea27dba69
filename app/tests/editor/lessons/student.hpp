/// A driver in one lesson, and ways to read what it shows.
#pragma once

#include "../driver.hpp"
#include "reading.hpp"

#include <gmock/gmock.h>

#include <functional>

namespace raypick::editor {

/// Drags the handles of the lesson on show, one at a time and to seeded spots, and calls `check` after each
/// drag. Some drags are small, and every few the scene starts afresh, so that hits stay about as common as
/// misses. The step or failure on show stays. It stops at the first failed check, and leaves the scene as it
/// was.
void after_random_drags(Driver& user, unsigned seed, int count, const std::function<void()>& check);

/// Drags a handle by `stride` on the screen until `done`, and returns whether that came before the handle
/// left the window.
[[nodiscard]] bool drag_until(Driver& user, std::string_view handle, WindowPoint stride,
                              const std::function<bool()>& done);

template <typename Kind>
class Student : public Driver {
public:
    Student() { editor.open(name_of(Kind{}.about())); }

    [[nodiscard]] Kind& lesson() { return mode<Kind>(); }
    void go_to(int step) {
        lesson().go_to(context(), step);
        editor.update();
    }
    void choose_failure(int failure) {
        lesson().choose_failure(context(), failure);
        editor.update();
    }
    void lay(const Segment& ends) {
        document().set_segment(ends);
        editor.update();
    }
    /// As typed under Numbers.
    void shape(const io::Geometry& geometry) {
        set_lesson_geometry(context(), geometry);
        editor.update();
    }
    /// Drags a handle across the screen, to where another point is drawn.
    void drag_to(std::string_view name, const Vec3& point) {
        drag(on_screen(handle(name)), on_screen(point));
    }

    /// The page on show, or that of any step, as a student reads it.
    [[nodiscard]] Reading read() { return Reading{lesson().page(context())}; }
    [[nodiscard]] Reading read(int step) {
        return Reading{lesson().steps(context()).at(static_cast<std::size_t>(step))};
    }
    /// With their markup.
    [[nodiscard]] std::string formulas() {
        std::string all;
        for (const std::string& formula : lesson().page(context()).formulas)
            all += formula + "\n";
        return all;
    }
    /// The lines in a term's color that are not dots.
    [[nodiscard]] std::vector<draw::Line> lines(std::string_view term) {
        const draw::Color color = color_of(lesson().info().terms, term);
        std::vector<draw::Line> found = editor.draw_list().lines;
        std::erase_if(found, [&](const draw::Line& line) {
            return draw::palette::faded(line.color, 1) != color || line.from == line.to;
        });
        return found;
    }
    [[nodiscard]] std::size_t dots(std::string_view term) {
        const draw::Color color = color_of(lesson().info().terms, term);
        const std::vector<draw::Line> all = editor.draw_list().lines;
        return static_cast<std::size_t>(std::count_if(all.begin(), all.end(), [&](const draw::Line& line) {
            return line.color == color && line.from == line.to;
        }));
    }
};

} // namespace raypick::editor
