/// A lesson's page as a student reads it: words, numbers and sums, with no markup.
#pragma once

#include "editor/lessons/kit/page.hpp"

#include <gtest/gtest.h>

#include <ostream>

namespace raypick::editor {

/// Half of the last digit that `fixed` prints, and a little more.
inline constexpr double last_digit = 0.00501;

struct Reading {
    /// The title, the prose and each formula, a line each. A fraction reads `(a)/(b)`, a root `√(a)`, and a
    /// subscript `t_entry`.
    std::string text;

    explicit Reading(const Page& page);

    [[nodiscard]] bool says(std::string_view words) const { return text.find(words) != std::string::npos; }
    /// The numbers after the last " = " of the first line that begins with `start`, or all on that line if it
    /// has no " = ". Throws `Error` if there is no such line.
    [[nodiscard]] std::vector<double> numbers(std::string_view start) const;
    /// These throw `Error` unless there is exactly one, or exactly three.
    [[nodiscard]] double number(std::string_view start) const;
    [[nodiscard]] Vec3 vector(std::string_view start) const;

    /// It fails for "inf" and "−0.00", and for a NaN that the prose does not speak of.
    [[nodiscard]] testing::AssertionResult has_only_numbers() const;
    /// Works out each `=`, `<`, `>`, `≤` and `≥` that has only numbers on both sides. It knows + − · × / ²,
    /// roots, fractions, brackets, min and max.
    [[nodiscard]] testing::AssertionResult adds_up() const;

    friend std::ostream& operator<<(std::ostream& out, const Reading& page) { return out << page.text; }

private:
    std::string prose_;
};

} // namespace raypick::editor
