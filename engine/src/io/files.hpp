/// Reads whole files. Each function throws `Error` with the cause; the caller
/// adds the file's name.
#pragma once

#include "io/load_step.hpp"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace raypick::io {

/// Returns the extension in lower case and without the dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// Resolves a path that one file gives for another. Files from Windows often use backslashes.
[[nodiscard]] std::filesystem::path resolve(const std::filesystem::path& folder, std::string_view written);

/// Returns the size. Refuses what is missing, too large, or not a plain file: a pipe might never end.
std::uint64_t check_plain_file(const std::filesystem::path& path, std::uint64_t byte_limit);

[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::uint64_t byte_limit,
                                    const LoadStep& step);

/// Reads a file that another names, which must be a plain one.
[[nodiscard]] std::string read_named_file(const std::filesystem::path& path, std::uint64_t byte_limit);

} // namespace raypick::io
