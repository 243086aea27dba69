/// How a caller's vertex and index buffers are handed over. Callers seldom name these types.
#pragma once

#include <raypick/geometry/vectors.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace raypick {

/// Vertex positions. A `std::vector<Vec3f>`, which is `std::vector<glm::vec3>` unless GLM is told to align
/// its types, is moved in when it is an rvalue. Anything else is copied.
struct Positions {
    std::vector<Vec3f> values;

    Positions(std::vector<Vec3f>&& moved) : values{std::move(moved)} {}

    /// From a list such as `{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}`.
    Positions(std::initializer_list<Xyz> points) {
        append(points, [](const Xyz& p) { return p; });
    }

    /// From any range of things with `x`, `y` and `z`: GLM's vectors, DirectXMath's, your own.
    template <typename Range>
    requires requires(const Range& range) { std::begin(range)->z; }
    Positions(const Range& points) {
        append(points, [](const auto& p) { return p; });
    }

    /// From interleaved vertices: `Positions::interleaved(vertices, &Vertex::position)`.
    template <typename Range, typename Vertex, typename Member>
    [[nodiscard]] static Positions interleaved(const Range& vertices, Member Vertex::*position) {
        Positions result;
        result.append(vertices, [position](const Vertex& vertex) { return vertex.*position; });
        return result;
    }

    /// From raw memory with three floats at the start of every `stride` bytes. For an attribute that is not
    /// the first, pass `bytes.subspan(offset)`. Throws `Error` for a stride under 12.
    [[nodiscard]] static Positions strided(std::span<const std::byte> bytes, std::size_t stride);

private:
    Positions() = default;

    template <typename Range, typename Get>
    void append(const Range& range, Get get) {
        values.reserve(std::size(range));
        for (const auto& element : range) {
            const auto p = get(element);
            values.emplace_back(static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z));
        }
    }
};

/// Vertex numbers, or counts of them. A `std::vector<std::uint32_t>` is moved in when it is an rvalue; any
/// other range of integers of up to 32 bits is copied.
struct Indices {
    std::vector<std::uint32_t> values;

    Indices(std::vector<std::uint32_t>&& moved) : values{std::move(moved)} {}
    Indices(std::initializer_list<std::uint32_t> numbers) : values{numbers} {}

    template <typename Range,
              typename Number = std::remove_cvref_t<decltype(*std::begin(std::declval<const Range&>()))>>
    requires(std::is_integral_v<Number> && sizeof(Number) <= sizeof(std::uint32_t))
        Indices(const Range& numbers) {
        values.reserve(std::size(numbers));
        for (const Number number : numbers)
            values.push_back(static_cast<std::uint32_t>(number));
    }
};

} // namespace raypick
