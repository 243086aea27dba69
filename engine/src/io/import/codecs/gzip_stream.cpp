#include "io/import/codecs/gzip_stream.hpp"

#include <raypick/error.hpp>

#include <zlib.h>

#include <new>

namespace raypick::io {

void GzipStream::End::operator()(z_stream* stream) const {
    inflateEnd(stream);
    delete stream;
}

GzipStream::GzipStream(std::string_view bytes) : stream_{new z_stream{}} {
    constexpr int with_gzip_header = 16;
    if (inflateInit2(stream_.get(), MAX_WBITS + with_gzip_header) != Z_OK)
        throw std::bad_alloc{};
    stream_->next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream_->avail_in = static_cast<uInt>(bytes.size());
}

std::size_t GzipStream::read(std::span<char> piece) {
    stream_->next_out = reinterpret_cast<Bytef*>(piece.data());
    stream_->avail_out = static_cast<uInt>(piece.size());
    const int status = inflate(stream_.get(), Z_NO_FLUSH);
    if (status != Z_STREAM_END && (status != Z_OK || stream_->avail_out > 0))
        throw Error{status == Z_OK || status == Z_BUF_ERROR ? "the file is cut off in its compressed data"
                                                            : "its compressed data is damaged"};
    return piece.size() - stream_->avail_out;
}

} // namespace raypick::io
