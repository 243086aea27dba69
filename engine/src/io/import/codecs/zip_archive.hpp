/// Reads the entries of a ZIP archive in memory, with libzip. Debian 12's minizip misreads ZIP64.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace raypick::io {

/// Damage throws `Error` with the cause.
class ZipArchive {
public:
    /// `bytes` must outlive it.
    explicit ZipArchive(std::string_view bytes);

    /// In lower case, and sorted.
    [[nodiscard]] std::vector<std::string> names() const;

    /// Names are compared without regard to letter case, percent escapes or a leading slash.
    [[nodiscard]] bool contains(std::string_view name) const;
    [[nodiscard]] std::string read(std::string_view name) const;

private:
    std::uint64_t size_;
    std::unique_ptr<zip, void (*)(zip*)> archive_;
    std::map<std::string, std::uint64_t> indices_;
};

} // namespace raypick::io
