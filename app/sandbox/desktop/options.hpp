/// The sandbox's command line.
#pragma once

#include <raypick/camera/viewport.hpp>
#include <raypick/io/document.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace raypick::sandbox {

/// The longest side of a window or a screenshot, in pixels.
inline constexpr int largest_side = 8192;

struct Options {
    /// As `Editor::open` takes it.
    std::string scene = "plane";
    io::Playback playback{};
    std::optional<WindowSize> size{};
    bool panels = true;
    bool print = false;
    bool ignore_alpha = false;

    std::optional<std::filesystem::path> screenshot{};
    bool compare_gpu = false;
    std::optional<WindowPoint> click{};
    /// Pixels per window unit, where no display decides it.
    double scale = 1;

    [[nodiscard]] bool interactive() const { return !screenshot && !compare_gpu; }
};

/// Nothing if the arguments asked for help or the version, which is then printed. Throws `Error`.
[[nodiscard]] std::optional<Options> parse_options(int argc, char** argv);

} // namespace raypick::sandbox
