/// Finds the lines of a diagnosis's input amid a program's other output.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace raypick::detail {

/// A key and what follows it, which for a matrix may go on over several lines.
struct LogEntry {
    std::string_view key;
    std::size_t line = 0;
    /// A key takes either numbers or one word.
    std::vector<double> numbers{};
    std::string word{};
    /// Why it cannot be used, with its line. Empty if it can.
    std::string problem{};
};

struct Log {
    std::vector<LogEntry> entries{};
    /// The problems of lines that look meant as entries, but have no known key.
    std::vector<std::string> misspelt{};
    /// The first line of a snippet's own source, or 0.
    std::size_t source_line = 0;
};

[[nodiscard]] Log read_log(std::string_view text);

/// "line 3: cause".
[[nodiscard]] std::string at_line(std::size_t line, std::string_view cause);

[[nodiscard]] std::string quoted_key(std::string_view key);

/// Of two entries with one key.
[[nodiscard]] bool says_the_same(const LogEntry& a, const LogEntry& b);

} // namespace raypick::detail
