/// What breaks a picker whose rays are right.
#pragma once

#include <raypick/explain/mistakes.hpp>

#include <string>

namespace raypick::detail {

/// In the engine's own terms, the likeliest first. Each starts with a question.
[[nodiscard]] std::vector<std::string> next_checks_for(GameEngine engine);

} // namespace raypick::detail
