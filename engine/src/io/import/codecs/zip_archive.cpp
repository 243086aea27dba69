#include "io/import/codecs/zip_archive.hpp"

#include "io/text.hpp"

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <climits>

namespace raypick::io {
namespace {

std::string entry_key(std::string_view name) {
    std::string key = lower_case(without_percent_escapes(name.substr(name.starts_with('/') ? 1 : 0)));
    std::ranges::replace(key, '\\', '/');
    return key;
}

} // namespace

ZipArchive::ZipArchive(std::string_view bytes) : size_{bytes.size()}, archive_{nullptr, zip_discard} {
    zip_error_t error{};
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
    archive_.reset(zip_open_from_source(source, ZIP_RDONLY, &error));
    if (!archive_) {
        zip_source_free(source); // Only an open archive owns it.
        throw Error{zip_error_code_zip(&error) == ZIP_ER_NOZIP
                        ? "the file is cut off, or is not a ZIP archive"
                        : "its ZIP archive is damaged or cut off"};
    }
    for (zip_int64_t index = 0; index < zip_get_num_entries(archive_.get(), 0); ++index)
        if (const char* name = zip_get_name(archive_.get(), index, ZIP_FL_ENC_RAW))
            indices_.emplace(entry_key(name), index);
}

std::vector<std::string> ZipArchive::names() const {
    std::vector<std::string> names;
    names.reserve(indices_.size());
    for (const auto& [name, index] : indices_)
        names.push_back(name);
    return names;
}

bool ZipArchive::contains(std::string_view name) const {
    return indices_.contains(entry_key(name));
}

std::string ZipArchive::read(std::string_view name) const {
    const auto found = indices_.find(entry_key(name));
    zip_stat_t entry{};
    if (found == indices_.end() || zip_stat_index(archive_.get(), found->second, 0, &entry) != 0)
        throw Error{fmt::format("its archive has no {}", in_quotes(name))};
    if (entry.size > INT_MAX)
        throw Error{fmt::format("{} unpacks to more than the limit of 2 GiB", in_quotes(name))};
    // 3MF allows only these two methods, so a size that they cannot reach is refused before it takes memory.
    constexpr std::uint64_t best_deflate_ratio = 1032;
    const bool is_possible = (entry.comp_method == ZIP_CM_STORE || entry.comp_method == ZIP_CM_DEFLATE) &&
                             entry.comp_size <= size_ && entry.size <= best_deflate_ratio * entry.comp_size;
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file{
        is_possible ? zip_fopen_index(archive_.get(), found->second, 0) : nullptr, zip_fclose};
    std::string data(file ? static_cast<std::size_t>(entry.size) : 0, '\0');
    // libzip checks the CRC when it is asked for a byte past the end.
    char past_end = 0;
    if (!file || zip_fread(file.get(), data.data(), data.size()) != std::ssize(data) ||
        zip_fread(file.get(), &past_end, 1) != 0)
        throw Error{fmt::format("{} is damaged, encrypted, or packed by a method other than deflate",
                                in_quotes(name))};
    return data;
}

} // namespace raypick::io
