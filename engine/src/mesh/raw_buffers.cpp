#include "mesh/raw_numbers.hpp"

namespace raypick {

using namespace detail;

void detail::refuse_index(const std::string& index, std::size_t place) {
    throw Error{"index " + index + ", at place " + std::to_string(place) + ", is not from 0 to " +
                std::to_string(std::numeric_limits<std::uint32_t>::max())};
}

std::size_t byte_size(NumberType type) {
    return with_stored_type(type, [](auto zero) { return sizeof zero; });
}

std::vector<float> floats_from(const RawBuffer& buffer, std::size_t width) {
    const RawNumbers numbers{buffer, width};
    std::vector<float> floats(buffer.count * width);
    with_stored_type(buffer.type, [&]<typename Stored>(Stored) {
        for (std::size_t element = 0; element < buffer.count; ++element)
            for (std::size_t place = 0; place < width; ++place)
                floats[element * width + place] = static_cast<float>(numbers.at<Stored>(element, place));
    });
    return floats;
}

Positions Positions::from(const RawBuffer& buffer) {
    const RawNumbers numbers{buffer, 3};
    Positions result;
    with_stored_type(buffer.type, [&]<typename Stored>(Stored) {
        for (std::size_t i = 0; i < buffer.count; ++i)
            result.add(buffer.count, numbers.at<Stored>(i, 0), numbers.at<Stored>(i, 1),
                       numbers.at<Stored>(i, 2));
    });
    return result;
}

Uvs Uvs::from(const RawBuffer& buffer) {
    return floats_from(buffer, 2);
}

Indices Indices::from(const RawBuffer& buffer, std::size_t width) {
    const RawNumbers numbers{buffer, width};
    std::vector<std::uint32_t> indices(buffer.count * width);
    with_stored_type(buffer.type, [&]<typename Stored>(Stored) {
        if constexpr (std::is_integral_v<Stored>) {
            for (std::size_t element = 0, i = 0; element < buffer.count; ++element)
                for (std::size_t place = 0; place < width; ++place, ++i)
                    indices[i] = detail::narrowed_index(numbers.at<Stored>(element, place), i);
        } else {
            throw Error{"indices must be integers that are not normalised"};
        }
    });
    return indices;
}

} // namespace raypick
