/// Reads files. Each function throws `Error` with the cause; the caller adds the file's name.
#pragma once

#include "io/load_step.hpp"

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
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

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// Reads a plain file from front to back, and keeps only a small piece of it in memory.
class FileStream {
public:
    FileStream(const std::filesystem::path& path, std::uint64_t byte_limit);

    /// Returns the next bytes, or fewer if fewer are left. They are valid until the next call.
    [[nodiscard]] std::string_view peek(std::size_t count) {
        if (buffer_.size() - next_ < count)
            refill(count);
        return std::string_view{buffer_}.substr(next_, count);
    }
    /// The same, and moves past them.
    std::string_view take(std::size_t count) {
        const std::string_view bytes = peek(count);
        next_ += bytes.size();
        return bytes;
    }

    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] std::uint64_t left() const { return unread_ + (buffer_.size() - next_); }

private:
    void refill(std::size_t count);

    std::uint64_t size_;
    /// How many bytes have not yet reached the buffer.
    std::uint64_t unread_;
    File file_;
    std::string buffer_;
    std::size_t next_ = 0;
};

} // namespace raypick::io
