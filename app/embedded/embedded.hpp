#pragma once

// Files compiled into the program, so that it runs from any folder. The build generates the definitions.
// Each function takes a file's name without its folder, and throws std::out_of_range for any other name.
// The bytes live as long as the program, and a zero byte follows them.

#include <string_view>

namespace raypick::embedded {

/// A file of shaders/.
std::string_view shader(std::string_view name);

/// A scene file of app/scenes/.
std::string_view scene(std::string_view name);

/// A file of docs/snippets/.
std::string_view snippet(std::string_view name);

/// OpenSans-Regular.ttf or OpenSans-Semibold.ttf.
std::string_view font(std::string_view name);

} // namespace raypick::embedded
