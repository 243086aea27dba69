/// Groups a log's entries into blocks, each with one sample and the camera that was printed for it.
#pragma once

#include "diagnose/parse/log_entries.hpp"

#include <array>
#include <map>
#include <span>

namespace raypick::detail {

inline constexpr std::array<std::string_view, 3> required_camera_keys{"view", "projection", "viewport"};

struct LogBlock {
    /// They point into the log's entries.
    std::map<std::string_view, const LogEntry*> entries{};
    /// Why the block is not whole, with a line. Empty if it is.
    std::string problem{};

    /// Null if it has none.
    [[nodiscard]] const LogEntry* find(std::string_view key) const;
};

/// Throws `Error` where it is unclear which of several cameras goes with a sample.
[[nodiscard]] std::vector<LogBlock> blocks_of(std::span<const LogEntry> entries);

/// Of two whole blocks.
[[nodiscard]] bool have_same_camera(const LogBlock& a, const LogBlock& b);

} // namespace raypick::detail
