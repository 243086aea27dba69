#pragma once

#include <CLI/CLI.hpp>

namespace raypick::report {

/// CLI11 flows a footer like prose since 2.5, which unindents the examples. It can be told not to since 2.6.
inline void keep_footer_as_written([[maybe_unused]] CLI::App& app) {
#if CLI11_VERSION_MAJOR > 2 || CLI11_VERSION_MINOR >= 6
    app.get_formatter()->enable_footer_formatting(false);
#endif
}

} // namespace raypick::report
