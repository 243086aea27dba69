/// A driver in one lesson, and ways to read what it shows.
#pragma once

#include "../driver.hpp"

#include <gmock/gmock.h>

namespace raypick::editor {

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
    /// Drags a handle across the screen, to where another point is drawn.
    void drag_to(std::string_view name, const Vec3& point) {
        drag(on_screen(handle(name)), on_screen(point));
    }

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
