/// Reads SPZ, versions 1 to 4, as github.com/nianticlabs/spz specifies it.
#pragma once

#include "io/import/splats/splat_source.hpp"

namespace raypick::io {

/// Keeps the attributes as the file quantizes them, and leaves out the spherical harmonics above degree 0.
class Spz {
public:
    /// Throws `Error` with the cause.
    Spz(std::string_view bytes, const LoadStep& step);

    [[nodiscard]] std::size_t size() const { return header_.count; }
    [[nodiscard]] Vec3 center(std::size_t number) const;
    [[nodiscard]] Splat splat(std::size_t number) const;
    /// It is valid while this lives.
    [[nodiscard]] SplatSource source() const;

private:
    /// In the file's order. Each is a run of bytes for all the splats.
    enum class Attribute { position, alpha, color, scale, rotation, harmonics };

    struct Header {
        std::uint32_t version = 0;
        std::size_t count = 0;
        std::size_t harmonic_degree = 0;
        int fractional_bits = 0;
    };

    /// Also makes room for the attributes, if a file of that size could hold them.
    void read_header(std::string_view bytes, std::size_t file_size);
    void read_gzip(std::string_view bytes, const LoadStep& step);
    void read_zstd(std::string_view bytes, const LoadStep& step);

    /// How many bytes one splat has of the attribute.
    [[nodiscard]] std::size_t width(Attribute attribute) const;
    [[nodiscard]] std::string_view bytes_at(Attribute attribute, std::size_t number) const;
    [[nodiscard]] Vec3 three_bytes(Attribute attribute, std::size_t number) const;
    [[nodiscard]] std::array<double, 4> rotation(std::size_t number) const;
    [[nodiscard]] std::uint64_t harmonics_size() const;

    Header header_;
    /// By `Attribute`, without the last.
    std::array<std::string, 5> attributes_;
};

} // namespace raypick::io
