/// How a caller's vertex and index buffers are handed over. Callers seldom name these types.
#pragma once

#include <raypick/geometry/vectors.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace raypick {

namespace detail {

template <typename Range>
using ElementOf = std::remove_cvref_t<decltype(*std::begin(std::declval<const Range&>()))>;

/// How many vectors of `size` a flat list makes. Throws `Error` if numbers are left over.
std::size_t vector_count(std::size_t numbers, std::size_t size);

} // namespace detail

/// Vertex positions. A `std::vector<Vec3f>`, which is `std::vector<glm::vec3>` unless GLM is told to align
/// its types, is moved in when it is an rvalue. Anything else is copied. Doubles keep all their digits.
struct Positions {
    std::vector<Vec3f> values;
    /// What `values` were rounded from; empty if they were given as floats.
    std::vector<Vec3> doubles;

    Positions(std::vector<Vec3f>&& moved) : values{std::move(moved)} {}

    /// From a list such as `{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}`. It counts as floats if they hold it exactly.
    Positions(std::initializer_list<Xyz> points);

    /// From any range of things with `x`, `y` and `z` (GLM's vectors, DirectXMath's, your own), or of arrays
    /// of three numbers.
    template <typename Range>
        requires(requires(const Range& range) { std::begin(range)->z; } ||
                 detail::NumberArray<detail::ElementOf<Range>, 3>)
    Positions(const Range& points) {
        append(points, std::identity{});
    }

    /// From floats or doubles, three to a vertex. Throws `Error` if some are left over.
    template <typename Range>
        requires std::is_floating_point_v<detail::ElementOf<Range>>
    Positions(const Range& numbers) {
        const std::size_t count = detail::vector_count(std::size(numbers), 3);
        auto number = std::begin(numbers);
        while (values.size() < count) {
            const std::array xyz{*number++, *number++, *number++};
            add(count, xyz[0], xyz[1], xyz[2]);
        }
    }

    /// From interleaved vertices: `Positions::interleaved(vertices, &Vertex::position)`.
    template <typename Range, typename Vertex, typename Member>
    [[nodiscard]] static Positions interleaved(const Range& vertices, Member Vertex::* position) {
        Positions result;
        result.append(vertices, position);
        return result;
    }

    /// From raw memory with three floats at the start of every `stride` bytes. For an attribute that is not
    /// the first, pass `bytes.subspan(offset)`. Throws `Error` for a stride under 12.
    [[nodiscard]] static Positions strided(std::span<const std::byte> bytes, std::size_t stride);

private:
    Positions() = default;

    /// Adds one of `count` vertices.
    template <typename Number>
    void add(std::size_t count, Number x, Number y, Number z) {
        values.reserve(count);
        values.emplace_back(static_cast<float>(x), static_cast<float>(y), static_cast<float>(z));
        if constexpr (std::numeric_limits<Number>::digits > std::numeric_limits<float>::digits) {
            doubles.reserve(count);
            doubles.emplace_back(static_cast<double>(x), static_cast<double>(y), static_cast<double>(z));
        }
    }

    template <typename Range, typename Get>
    void append(const Range& range, Get get) {
        const std::size_t count = std::size(range);
        for (const auto& element : range) {
            const auto& p = std::invoke(get, element);
            if constexpr (requires { p.z; })
                add<std::common_type_t<decltype(p.x), decltype(p.y), decltype(p.z)>>(count, p.x, p.y, p.z);
            else
                add(count, p[0], p[1], p[2]);
        }
    }
};

/// Texture coordinates. A `std::vector<Vec2f>` is moved in when it is an rvalue; anything else is copied.
struct Uvs {
    std::vector<Vec2f> values;

    Uvs() = default;
    Uvs(std::vector<Vec2f>&& moved) : values{std::move(moved)} {}
    Uvs(std::initializer_list<Vec2f> list) : values(list) {}

    /// From any range of things with `x` and `y`, or of arrays of two numbers.
    template <typename Range>
        requires(requires(const Range& range) { std::begin(range)->y; } ||
                 detail::NumberArray<detail::ElementOf<Range>, 2>)
    Uvs(const Range& pairs) : Uvs(interleaved(pairs, std::identity{})) {}

    /// From floats or doubles, two to a vertex. Throws `Error` if one is left over.
    template <typename Range>
        requires std::is_floating_point_v<detail::ElementOf<Range>>
    Uvs(const Range& numbers) : values(detail::vector_count(std::size(numbers), 2)) {
        auto number = std::begin(numbers);
        for (Vec2f& value : values)
            for (float* coordinate : {&value.x, &value.y})
                *coordinate = static_cast<float>(*number++);
    }

    /// From interleaved vertices: `Uvs::interleaved(vertices, &Vertex::uv)`.
    template <typename Range, typename Member>
    [[nodiscard]] static Uvs interleaved(const Range& vertices, Member uv) {
        Uvs result;
        result.values.reserve(std::size(vertices));
        for (const auto& vertex : vertices) {
            const auto& p = std::invoke(uv, vertex);
            if constexpr (requires { p.y; })
                result.values.emplace_back(static_cast<float>(p.x), static_cast<float>(p.y));
            else
                result.values.emplace_back(static_cast<float>(p[0]), static_cast<float>(p[1]));
        }
        return result;
    }
};

enum class UvLayout {
    per_vertex,
    per_corner, ///< three to a triangle, in the order of `Mesh::indices`
};

/// Vertex numbers, or counts of them. A `std::vector<std::uint32_t>` is moved in when it is an rvalue; any
/// other range of integers of up to 32 bits is copied.
struct Indices {
    std::vector<std::uint32_t> values;

    Indices(std::vector<std::uint32_t>&& moved) : values{std::move(moved)} {}
    Indices(std::initializer_list<std::uint32_t> numbers) : values{numbers} {}

    template <typename Range, typename Number = detail::ElementOf<Range>>
        requires(std::is_integral_v<Number> && sizeof(Number) <= sizeof(std::uint32_t))
    Indices(const Range& numbers) {
        values.reserve(std::size(numbers));
        for (const Number number : numbers)
            values.push_back(static_cast<std::uint32_t>(number));
    }
};

} // namespace raypick
