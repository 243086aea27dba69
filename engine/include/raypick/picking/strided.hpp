/// How a batch reads the caller's arrays. Callers seldom name these types.
#pragma once

#include <raypick/mesh/buffers.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <ranges>

namespace raypick {

namespace detail {

template <typename T>
concept FloatOrDouble = std::same_as<T, float> || std::same_as<T, double>;

/// Lvalues and spans, but no temporary that owns its elements.
template <typename Range>
concept LastingArray = std::ranges::contiguous_range<Range> && std::ranges::borrowed_range<Range>;

/// Throws `Error`.
[[noreturn]] void refuse_null_array();

} // namespace detail

/// A view of rows of `width` floats or doubles, which must outlive it, or a copy of one row. In a batch, an
/// array of one row serves for all.
template <std::size_t width>
class Strided {
public:
    /// `stride` is the bytes from one row to the next. It may be negative or zero, and need not be aligned.
    template <detail::FloatOrDouble Number>
    Strided(const Number* first, std::size_t rows, std::ptrdiff_t stride = width * sizeof(Number))
        : first_{first}, rows_{rows}, stride_{stride}, has_floats_{std::same_as<Number, float>} {
        if (first == nullptr && rows != 0)
            detail::refuse_null_array();
    }

    /// From a flat array of numbers. Throws `Error` if some are left over.
    template <detail::LastingArray Range>
        requires detail::FloatOrDouble<detail::ElementOf<Range>>
    Strided(Range&& numbers)
        : Strided(std::ranges::data(numbers), detail::vector_count(std::ranges::size(numbers), width)) {}

    /// From an array of things with `x`, `y` and `z`, such as GLM's vectors.
    template <detail::LastingArray Range>
        requires(width == 3 && detail::Vector3<detail::ElementOf<Range>>)
    Strided(Range&& vectors) : Strided(interleaved(vectors, std::identity{})) {}

    /// From one member of each element: `Vec3s::interleaved(particles, &Particle::position)`.
    template <detail::LastingArray Range, typename Member>
    [[nodiscard]] static Strided interleaved(Range&& elements, Member member) {
        const auto first_number = [&] {
            const auto& row = std::invoke(member, *std::ranges::data(elements));
            if constexpr (requires { row.x; })
                return &row.x;
            else if constexpr (width == 1)
                return &row;
            else
                return &row[0];
        };
        const std::size_t rows = std::ranges::size(elements);
        return Strided(rows == 0 ? nullptr : first_number(), rows, sizeof(detail::ElementOf<Range>));
    }

    /// One vector for all.
    template <detail::Number X, detail::Number Y, detail::Number Z>
        requires(width == 3)
    Strided(X x, Y y, Z z) : own_{static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)} {}
    template <detail::Vector3 Vector>
        requires(width == 3)
    Strided(const Vector& v) : Strided(v.x, v.y, v.z) {}

    /// One number for all.
    template <detail::Number Number>
        requires(width == 1)
    Strided(Number number) : own_{static_cast<double>(number)} {}

    [[nodiscard]] std::size_t size() const { return rows_; }

    [[nodiscard]] std::array<double, width> operator[](std::size_t row) const {
        if (first_ == nullptr)
            return own_;
        const std::byte* bytes = static_cast<const std::byte*>(first_) +
                                 (rows_ == 1 ? 0 : static_cast<std::ptrdiff_t>(row) * stride_);
        return has_floats_ ? read<float>(bytes) : read<double>(bytes);
    }

private:
    template <typename Number>
    static std::array<double, width> read(const std::byte* bytes) {
        std::array<double, width> row{};
        for (std::size_t i = 0; i < width; ++i) {
            Number number = 0;
            std::memcpy(&number, bytes + i * sizeof number, sizeof number);
            row[i] = static_cast<double>(number);
        }
        return row;
    }

    /// Null if the one row is `own_`.
    const void* first_ = nullptr;
    std::size_t rows_ = 1;
    std::ptrdiff_t stride_ = 0;
    bool has_floats_ = false;
    std::array<double, width> own_{};
};

/// Points or directions.
using Vec3s = Strided<3>;
using Distances = Strided<1>;

} // namespace raypick
