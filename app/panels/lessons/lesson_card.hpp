/// The parts of the card that all lessons share. The shell shows the steps, and then the lesson's `panel`.
#pragma once

#include "editor/lessons/lesson.hpp"
#include "panels/shared_fields.hpp"

namespace raypick::panels {

/// Back, Next and the page. Returns whether the user asked for the lesson after this one.
[[nodiscard]] bool lesson_steps(editor::Lesson& lesson, const EditContext& context,
                                const std::string& next_title);

/// The engine's verdict on the ray that is shown: the segment or the last click.
void last_ray_verdict(const editor::Lesson& lesson, const EditContext& context);

/// The failures, the switch for everything and "Copy the code". Returns whether the fold of numbers after
/// them is open.
[[nodiscard]] bool lesson_footer(editor::Lesson& lesson, const EditContext& context);

} // namespace raypick::panels
