/// Unpacks gzip data in memory, a piece at a time, with zlib.
#pragma once

#include <memory>
#include <span>
#include <string_view>

struct z_stream_s; // NOLINT(readability-identifier-naming): zlib names it.

namespace raypick::io {

class GzipStream {
public:
    /// `bytes` must outlive it.
    explicit GzipStream(std::string_view bytes);

    /// Returns how much of `piece` it filled, which is less than all only at the end of the data. Throws
    /// `Error` for data that is damaged or cut off.
    std::size_t read(std::span<char> piece);

private:
    struct End {
        void operator()(z_stream_s* stream) const;
    };
    std::unique_ptr<z_stream_s, End> stream_;
};

} // namespace raypick::io
