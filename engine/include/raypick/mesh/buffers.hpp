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
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace raypick {

namespace detail {

template <typename Range>
using ElementOf = std::remove_cvref_t<decltype(*std::begin(std::declval<const Range&>()))>;

/// How many vectors of `size` a flat list makes. Throws `Error` if numbers are left over.
std::size_t vector_count(std::size_t numbers, std::size_t size);

[[noreturn]] void refuse_index(const std::string& index, std::size_t place);

/// Throws `Error` for a number that is negative or needs more than 32 bits.
template <typename Integer>
std::uint32_t narrowed_index(Integer index, std::size_t place) {
    if (!std::in_range<std::uint32_t>(index))
        refuse_index(std::to_string(index), place);
    return static_cast<std::uint32_t>(index);
}

} // namespace detail

/// How each number of a `RawBuffer` is stored. The last four are normalised integers, as glTF defines them:
/// each is divided by its type's greatest value, and a result below -1 becomes -1.
enum class NumberType {
    float32,
    float64,
    int8,
    uint8,
    int16,
    uint16,
    int32,
    uint32,
    int64,
    uint64,
    snorm8,
    unorm8,
    snorm16,
    unorm16,
};

/// In bytes.
[[nodiscard]] std::size_t byte_size(NumberType type);

/// One attribute in the caller's memory, whose type is known only at run time. It need not be aligned. What
/// reads it throws `Error` for null data, or for a stride that is shorter than an element.
struct RawBuffer {
    const void* data = nullptr;
    NumberType type = NumberType::float32;
    /// How many elements there are. An element is all the numbers of one vertex, or one index.
    std::size_t count = 0;
    /// Bytes from one element to the next, or 0 if they are packed.
    std::size_t stride = 0;
};

/// Reads `width` numbers from each element, as for a rig's weights.
[[nodiscard]] std::vector<float> floats_from(const RawBuffer& buffer, std::size_t width = 1);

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

    /// From three numbers of any type in each element, such as the normalised integers of a quantised mesh.
    [[nodiscard]] static Positions from(const RawBuffer& buffer);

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

    /// From two numbers of any type in each element.
    [[nodiscard]] static Uvs from(const RawBuffer& buffer);
};

enum class UvLayout {
    per_vertex,
    per_corner, ///< three to a triangle, in the order of `Mesh::indices`
};

/// Vertex numbers, or counts of them. A `std::vector<std::uint32_t>` is moved in when it is an rvalue; any
/// other range of integers is copied. A 64-bit number that does not fit in 32 bits throws `Error`.
struct Indices {
    std::vector<std::uint32_t> values;

    Indices(std::vector<std::uint32_t>&& moved) : values{std::move(moved)} {}
    Indices(std::initializer_list<std::uint32_t> numbers) : values{numbers} {}

    template <typename Range, typename Number = detail::ElementOf<Range>>
        requires std::is_integral_v<Number>
    Indices(const Range& numbers) {
        values.reserve(std::size(numbers));
        for (const Number number : numbers)
            if constexpr (sizeof(Number) > sizeof(std::uint32_t))
                values.push_back(detail::narrowed_index(number, values.size()));
            else // A negative one may be a joint with no weight. As a vertex, it is refused by its range.
                values.push_back(static_cast<std::uint32_t>(number));
    }

    /// From `width` integers in each element. Throws `Error` for any other type, and for a number that is
    /// negative or does not fit in 32 bits.
    [[nodiscard]] static Indices from(const RawBuffer& buffer, std::size_t width = 1);
};

} // namespace raypick
