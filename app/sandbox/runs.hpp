/// The two ways to run the sandbox. Both return the exit status, and throw `Error` for what ends them.
#pragma once

#include "sandbox/options.hpp"

namespace raypick::sandbox {

/// Until the user closes the window.
[[nodiscard]] int run_window(const Options& options);

/// `--screenshot` and `--compare-gpu`, which never show the window.
[[nodiscard]] int run_offscreen(const Options& options);

} // namespace raypick::sandbox
