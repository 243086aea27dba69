/// Checks a printed viewport against the sizes of the window and the framebuffer, since a wrong viewport is
/// often the very mistake that is looked for.
#pragma once

#include "diagnose/parse/log_blocks.hpp"

#include <raypick/camera/viewport.hpp>

namespace raypick::detail {

struct UnderstoodViewports {
    /// One for each block, in its cursor's units.
    std::vector<Viewport> viewports;
    /// A sentence on the last one, or none.
    std::string note;
};

/// The blocks must be whole, and there must be one.
[[nodiscard]] UnderstoodViewports viewports_of(std::span<const LogBlock> blocks);

} // namespace raypick::detail
