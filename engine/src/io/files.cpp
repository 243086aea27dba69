#include "io/files.hpp"

#include "io/text.hpp"

#include <raypick/io/replace_file.hpp>
#include <raypick/io/utf8.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace raypick::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t bytes_in_a_read = std::size_t{1} << 18;

[[noreturn]] void fail_to(std::string_view action, std::error_code code = {errno, std::generic_category()}) {
    throw Error{fmt::format("cannot {} it: {}", action, code.message())};
}

File open_file(const fs::path& path, std::string_view mode, std::string_view action) {
    const fs::path::string_type native_mode{mode.begin(), mode.end()};
#ifdef _WIN32
    File file{_wfopen(path.c_str(), native_mode.c_str())};
#else
    File file{std::fopen(path.c_str(), native_mode.c_str())};
#endif
    if (!file)
        fail_to(action);
    return file;
}

bool flush_to_disk(std::FILE* file) {
#ifdef _WIN32
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
    return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
#endif
}

void check_size(std::uint64_t bytes, std::uint64_t limit) {
    if (bytes > limit)
        throw Error{fmt::format("the file is larger than the limit of {} MiB", limit >> 20)};
}

/// Names written on Windows or macOS may differ in letter case from files that they found there.
std::string letter_case_hint(const fs::path& path) {
    const std::string wanted = lower_case(to_utf8(path.filename()));
    std::error_code code;
    fs::directory_iterator entry{path.has_parent_path() ? path.parent_path() : ".", code};
    for (; !code && entry != fs::directory_iterator{}; entry.increment(code))
        if (const std::string name = to_utf8(entry->path().filename());
            lower_case(name) == wanted && entry->path().filename() != path.filename())
            return fmt::format("; {} differs only in letter case", in_quotes(name));
    return {};
}

void refuse_unless_plain(const fs::file_status& status) {
    if (fs::is_directory(status))
        throw Error{"it is a folder, not a file"};
    if (!fs::is_regular_file(status))
        throw Error{"it is not a plain file"};
}

} // namespace

std::string extension_of(const fs::path& path) {
    const std::string extension = lower_case(to_utf8(path.extension()));
    return extension.empty() ? extension : extension.substr(1);
}

fs::path resolve(const fs::path& folder, std::string_view written) {
    std::string portable{written};
    std::replace(portable.begin(), portable.end(), '\\', '/');
    return folder / from_utf8(portable);
}

std::uint64_t check_plain_file(const fs::path& path, std::uint64_t byte_limit) {
    std::error_code code;
    const fs::file_status status = fs::status(path, code);
    if (status.type() == fs::file_type::not_found)
        throw Error{"there is no such file" + letter_case_hint(path)};
    if (code)
        fail_to("open", code);
    refuse_unless_plain(status);
    const std::uint64_t size = fs::file_size(path, code);
    if (code)
        fail_to("open", code);
    check_size(size, byte_limit);
    return size;
}

std::string read_file(const fs::path& path, std::uint64_t byte_limit, const LoadStep& step) {
    std::error_code code;
    const std::size_t expected = fs::is_fifo(path, code) ? 0 : check_plain_file(path, byte_limit);
    const File file = open_file(path, "rb", "open");
    std::string bytes;
    bytes.reserve(expected + bytes_in_a_read);
    while (std::feof(file.get()) == 0) {
        const std::size_t before = bytes.size();
        bytes.resize(before + bytes_in_a_read);
        bytes.resize(before + std::fread(bytes.data() + before, 1, bytes_in_a_read, file.get()));
        if (std::ferror(file.get()) != 0)
            fail_to("read");
        check_size(bytes.size(), byte_limit);
        step.report(bytes.size(), expected);
    }
    return bytes;
}

std::string read_named_file(const fs::path& path, std::uint64_t byte_limit) {
    check_plain_file(path, byte_limit);
    const LoadOptions silent;
    return read_file(path, byte_limit, LoadStep{silent, {}});
}

FileStream::FileStream(const fs::path& path, std::uint64_t byte_limit)
    : size_{check_plain_file(path, byte_limit)}, unread_{size_}, file_{open_file(path, "rb", "open")} {}

void FileStream::refill(std::size_t count) {
    buffer_.erase(0, std::exchange(next_, 0));
    const std::size_t kept = buffer_.size();
    const auto more =
        static_cast<std::size_t>(std::min<std::uint64_t>(unread_, std::max(count - kept, bytes_in_a_read)));
    buffer_.resize(kept + more);
    if (std::fread(buffer_.data() + kept, 1, more, file_.get()) != more) {
        if (std::ferror(file_.get()) != 0)
            fail_to("read");
        throw Error{"the file became shorter while it was read"};
    }
    unread_ -= more;
}

void replace_file(const fs::path& path, std::string_view bytes) {
    std::error_code code;
    const fs::file_status old = fs::status(path, code);
    fs::path target = path;
    if (fs::exists(old)) {
        refuse_unless_plain(old);
        if ((old.permissions() & fs::perms::owner_write) == fs::perms::none)
            throw Error{"cannot save it: the file is read-only"};
        // A link stays a link, and the file behind it is replaced.
        if (fs::is_symlink(path, code))
            target = fs::canonical(path, code);
    }
    const fs::path draft = target.parent_path() / fmt::format(".raypick-{:08x}.tmp", std::random_device{}());
    File file = open_file(draft, "wb", "save");
    try {
        if (fs::exists(old))
            fs::permissions(draft, old.permissions(), code);
        if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
            !flush_to_disk(file.get()) || std::fclose(file.release()) != 0)
            fail_to("save");
        fs::rename(draft, target, code);
        if (code)
            fail_to("save", code);
    } catch (...) {
        file.reset();
        fs::remove(draft, code);
        throw;
    }
}

} // namespace raypick::io
