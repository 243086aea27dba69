/// What the sandbox shows of a built-in scene, as the JSON text that a link carries.
#pragma once

#include "editor/editor.hpp"

namespace raypick::editor {

/// Links are stored by other people, so every version that was ever written must stay readable.
inline constexpr int link_version = 1;
inline constexpr std::size_t longest_link = 16'384;

/// Describes the scene on show. Throws `Error` with the cause if the reader would not see the same.
[[nodiscard]] std::string write_link(Editor& editor);

/// Shows what the text describes. The text is untrusted: it can change what a built-in scene has, but it can
/// add nothing and name no file. A fault becomes a message, and leaves the scene as it opens. Unsaved work is
/// never replaced.
void open_link(Editor& editor, std::string_view text);

} // namespace raypick::editor
