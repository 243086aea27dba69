/// A folder of real files that lasts as long as a test.
#pragma once

#include <raypick/io/utf8.hpp>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>

namespace raypick::test {

inline std::string bytes_of(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream{path, std::ios::binary}.rdbuf();
    return bytes.str();
}

class ScratchFolder {
public:
    ScratchFolder()
        : path_{std::filesystem::temp_directory_path() /
                ("raypick-test-" + std::to_string(std::random_device{}()))} {
        std::filesystem::create_directories(path_);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
        return path_ / io::from_utf8(name);
    }

    /// `name` is UTF-8 and may have folders in it.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const {
        std::filesystem::path file = *this / name;
        std::filesystem::create_directories(file.parent_path());
        std::ofstream{file, std::ios::binary} << bytes;
        return file;
    }

private:
    std::filesystem::path path_;
};

} // namespace raypick::test
