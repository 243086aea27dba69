/// One splat with no symmetry, which the tests write in each format, and checks of what is read.
#pragma once

#include "io/zip_builder.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/packing.hpp>

#include <cmath>

namespace raypick::test {

struct SampleSplat {
    Vec3 center{1.5, -2, 3};
    Vec3 log_scale{-1, -2, 0.5};
    /// With w last.
    Vec4 rotation{0.2, -0.4, 0.4, 0.8};
    double opacity = 0.8;
    Vec3 color{0.2, 0.4, 0.8};

    [[nodiscard]] Vec3 scale() const { return glm::exp(log_scale); }
    [[nodiscard]] Vec3 harmonic() const { return (color - 0.5) / 0.28209479177387814; }
    [[nodiscard]] glm::dmat3 covariance() const {
        glm::dmat3 axes = glm::mat3_cast(glm::dquat{rotation.w, rotation.x, rotation.y, rotation.z});
        for (int axis = 0; axis < 3; ++axis)
            axes[axis] *= scale()[axis];
        return axes * glm::transpose(axes);
    }
};

/// The sample with its quaternion's largest component in each of the four places, at x = 1.5 to 4.5.
inline std::vector<SampleSplat> four_splats() {
    std::vector<SampleSplat> splats(4);
    for (int i = 0; i < 4; ++i) {
        splats[i].center.x += i;
        std::swap(splats[i].rotation[i], splats[i].rotation[3]);
    }
    return splats;
}

inline io::Model read_splat_file(std::string_view name, std::string_view bytes,
                                 const io::LoadOptions& options = {.appearances = io::Appearances::read}) {
    const ScratchFolder folder;
    return io::read_model(folder.write(name, bytes), options);
}

inline const Splats& splats_of(const io::Model& model) {
    return std::get<Splats>(model.parts.at(0).shape);
}

/// Compares covariances, because the axes of an ellipsoid are not unique. `tolerance` is for the numbers that
/// a format rounds.
inline testing::AssertionResult has_splats(const io::Model& model, const std::vector<SampleSplat>& expected,
                                           double tolerance = 1e-5) {
    const Splats& splats = splats_of(model);
    if (splats.size() != expected.size() || model.appearances.at(0)->colors.size() != expected.size())
        return testing::AssertionFailure() << "there are " << splats.size() << " splats";
    for (std::uint32_t i = 0; i < expected.size(); ++i) {
        const Splat splat = splats.splat(i).value();
        const glm::dmat3 axes{splat.axes[0], splat.axes[1], splat.axes[2]};
        const glm::dmat3 misfit = axes * glm::transpose(axes) - expected[i].covariance();
        const Vec4 color{model.appearances[0]->colors[i]};
        const std::map<std::string, double> errors{
            {"center", glm::distance(splat.center, expected[i].center)},
            {"covariance", (glm::length(misfit[0]) + glm::length(misfit[1]) + glm::length(misfit[2])) / 10},
            {"opacity", std::abs(splat.opacity - expected[i].opacity)},
            {"color", glm::distance(color, Vec4{expected[i].color, 1})}};
        for (const auto& [name, error] : errors)
            if (!(error <= tolerance))
                return testing::AssertionFailure()
                       << "the " << name << " of splat " << i << " is off by " << error;
    }
    return testing::AssertionSuccess();
}

inline char rounded_byte(double value) {
    return static_cast<char>(std::lround(value));
}

inline std::string gzipped(const std::string& bytes) {
    return std::string{"\x1F\x8B\x08\0\0\0\0\0\0\xFF", 10} + deflated(bytes) +
           little_endian({crc_of(bytes), static_cast<std::uint32_t>(bytes.size())});
}

/// Writes SPZ from its specification, with spherical harmonics of degree 1 and 10 fractional bits.
struct SpzSample {
    std::uint32_t version;
    std::uint32_t count;
    std::uint8_t flags = 0;
    /// Positions, alphas, colors, scales, rotations and harmonics.
    std::array<std::string, 6> streams{};

    SpzSample(std::uint32_t spz_version, const std::vector<SampleSplat>& splats)
        : version{spz_version}, count{static_cast<std::uint32_t>(splats.size())} {
        for (const SampleSplat& splat : splats) {
            for (int axis = 0; axis < 3; ++axis) {
                streams[0] +=
                    version == 1
                        ? little_endian({glm::packHalf2x16({splat.center[axis], 0})}).substr(0, 2)
                        : little_endian({static_cast<std::int32_t>(splat.center[axis] * 1024)}).substr(0, 3);
                streams[2] += rounded_byte(255 * (0.5 + 0.15 * splat.harmonic()[axis]));
                streams[3] += rounded_byte(16 * (splat.log_scale[axis] + 10));
            }
            streams[1] += rounded_byte(255 * splat.opacity);
            add_rotation(splat.rotation);
            streams[5].append(9, '\x90');
        }
    }

    [[nodiscard]] std::string header(char last = 0) const {
        return "NGSP" + little_endian({version, count}) + std::string{1, 10, static_cast<char>(flags), last};
    }

    [[nodiscard]] std::string unpacked() const {
        return std::accumulate(streams.begin(), streams.end(), header());
    }

    [[nodiscard]] std::string file(const std::string& extensions = {}) const {
        if (version < 4)
            return gzipped(unpacked() + extensions);
        std::string table;
        std::string frames;
        for (const std::string& stream : streams) {
            // A Zstandard frame of one raw block (RFC 8878).
            const auto size = static_cast<std::uint32_t>(stream.size());
            const std::string frame = "\x28\xB5\x2F\xFD\xA0" + little_endian({size}) +
                                      little_endian({size << 3 | 1}).substr(0, 3) + stream;
            table += little_endian<std::uint64_t>({frame.size(), size});
            frames += frame;
        }
        return header(6) +
               little_endian<std::uint32_t>({static_cast<std::uint32_t>(32 + extensions.size()), 0, 0, 0}) +
               extensions + table + frames;
    }

private:
    /// The largest component must be positive.
    void add_rotation(const Vec4& rotation) {
        if (version < 3) {
            for (int i = 0; i < 3; ++i)
                streams[4] += rounded_byte(127.5 * ((rotation.w < 0 ? -rotation[i] : rotation[i]) + 1));
            return;
        }
        std::uint32_t packed = 0;
        std::uint32_t largest = 0;
        for (int i = 0; i < 4; ++i)
            if (rotation[i] > 0.75)
                largest = i;
            else
                packed = packed << 10 | (rotation[i] < 0 ? 512 : 0) |
                         static_cast<std::uint32_t>(std::lround(511 * std::sqrt(2) * std::abs(rotation[i])));
        streams[4] += little_endian({largest << 30 | packed});
    }
};

} // namespace raypick::test
