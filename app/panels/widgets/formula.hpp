/// Typesets the markup of editor/lessons/kit/page.hpp, and draws its number lines.
#pragma once

#include "editor/lessons/kit/page.hpp"

#include <imgui.h>

namespace raypick::panels {

/// What the widgets of one page share.
struct Legend {
    std::span<const editor::Term> terms;
    /// The term to light, or empty.
    std::string lit;
    /// The widgets set it to the term under the cursor.
    std::string hovered{};
};

/// Wrapped between words.
void prose(std::string_view markup, Legend& legend);
/// On a sunken ground. A long formula breaks before an equals sign.
void formula_box(const editor::Page& page, Legend& legend);
void number_line(const editor::NumberLine& line, float width, Legend& legend);

/// Makes a part of the card stand for a term: it can be hovered, and is lit with it.
void term_area(const std::string& term, ImVec2 low, ImVec2 high, Legend& legend);

} // namespace raypick::panels
