// Reading buffers whose number type is known only at run time.
#pragma once

#include <raypick/error.hpp>
#include <raypick/mesh/buffers.hpp>

#include <algorithm>
#include <cstring>

namespace raypick::detail {

/// It has the layout of its integer.
template <typename Integer>
struct Normalized {
    Integer stored;
};

template <typename Number>
Number decoded(Number number) {
    return number;
}

/// The equations are those of glTF 2.0 and KHR_mesh_quantization. They are worked in float, as a GPU does.
template <typename Integer>
float decoded(Normalized<Integer> number) {
    return std::max(static_cast<float>(number.stored) / std::numeric_limits<Integer>::max(), -1.0F);
}

/// Calls `use` with a zero of the type that is stored.
template <typename Use>
auto with_stored_type(NumberType type, const Use& use) {
    // clang-format off
    switch (type) {
    case NumberType::float32: return use(float{});
    case NumberType::float64: return use(double{});
    case NumberType::int8: return use(std::int8_t{});
    case NumberType::uint8: return use(std::uint8_t{});
    case NumberType::int16: return use(std::int16_t{});
    case NumberType::uint16: return use(std::uint16_t{});
    case NumberType::int32: return use(std::int32_t{});
    case NumberType::uint32: return use(std::uint32_t{});
    case NumberType::int64: return use(std::int64_t{});
    case NumberType::uint64: return use(std::uint64_t{});
    case NumberType::snorm8: return use(Normalized<std::int8_t>{});
    case NumberType::unorm8: return use(Normalized<std::uint8_t>{});
    case NumberType::snorm16: return use(Normalized<std::int16_t>{});
    case NumberType::unorm16: return use(Normalized<std::uint16_t>{});
    }
    // clang-format on
    throw Error{"there is no number type " + std::to_string(static_cast<int>(type))};
}

/// The numbers of a buffer that has been checked.
class RawNumbers {
public:
    RawNumbers(const RawBuffer& buffer, std::size_t width)
        : type_{buffer.type}, first_{static_cast<const std::byte*>(buffer.data)},
          stride_{buffer.stride == 0 ? width * byte_size(buffer.type) : buffer.stride} {
        constexpr std::size_t max_bytes = std::numeric_limits<std::ptrdiff_t>::max();
        if (width == 0 || width > max_bytes / byte_size(buffer.type))
            throw Error{"an element cannot have " + std::to_string(width) + " numbers"};
        if (stride_ < width * byte_size(buffer.type))
            throw Error{"a stride of " + std::to_string(stride_) + " bytes is too short for an element of " +
                        std::to_string(width * byte_size(buffer.type))};
        if (buffer.count > max_bytes / stride_)
            throw Error{"a buffer of " + std::to_string(buffer.count) + " elements cannot be in memory"};
        if (buffer.count > 0 && first_ == nullptr)
            throw Error{"a buffer has elements, but its data is null"};
    }

    /// It is copied as bytes, since it need not be aligned.
    template <typename Stored>
    [[nodiscard]] auto at(std::size_t element, std::size_t place) const {
        Stored number{};
        std::memcpy(&number, first_ + element * stride_ + place * sizeof(Stored), sizeof(Stored));
        return decoded(number);
    }

    /// For a reader that takes one element at a time from several buffers.
    template <std::size_t width>
    [[nodiscard]] std::array<double, width> doubles(std::size_t element) const {
        return with_stored_type(type_, [&]<typename Stored>(Stored) {
            std::array<double, width> numbers{};
            for (std::size_t place = 0; place < width; ++place)
                numbers[place] = static_cast<double>(at<Stored>(element, place));
            return numbers;
        });
    }

private:
    NumberType type_;
    const std::byte* first_;
    std::size_t stride_;
};

} // namespace raypick::detail
