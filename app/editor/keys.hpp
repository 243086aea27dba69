/// The keyboard, and the line that says what the controls do now.
#pragma once

#include "editor/state.hpp"

namespace raypick::editor {

void press_key(State& state, const KeyPressed& event);

struct Hint {
    std::string_view input;
    std::string_view effect;
};

/// The most useful first, so that a narrow window can drop the last.
[[nodiscard]] std::vector<Hint> hints(const State& state);

} // namespace raypick::editor
