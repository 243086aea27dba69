/// The Mistakes panel: a switch for each mistake, and the diagnosis of a pasted block.
#pragma once

#include "editor/mistakes.hpp"

namespace raypick::panels {

/// The contents only. Returns a camera for the sandbox to go to.
[[nodiscard]] std::optional<LookAt> mistakes_panel(editor::MistakesTool& tool,
                                                   const editor::MistakesContext& context);

} // namespace raypick::panels
