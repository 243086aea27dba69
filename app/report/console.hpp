/// A program's arguments and standard output.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace raypick::report {

inline constexpr int bad_input_status = 2;

/// Call once, first: output is then UTF-8, and a closed pipe is an error to report rather than a signal.
void prepare_console();

/// Both throw `Error` with the cause, such as a full disk or a closed pipe.
void write_output(std::string_view text);
void flush_output();

/// Without any of `characters` at either end.
[[nodiscard]] std::string_view trim(std::string_view text, std::string_view characters);

/// The number that the whole text is. It may be NaN or infinite.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// The numbers of an argument such as "1,2,3" or "(1, 2, 3)". Throws `Error`, naming `flag`, for anything
/// else. They may be NaN or infinite.
[[nodiscard]] std::vector<double> parse_numbers(std::string_view text, std::string_view flag);

} // namespace raypick::report
