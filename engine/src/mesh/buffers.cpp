#include <raypick/error.hpp>
#include <raypick/mesh/buffers.hpp>

#include <algorithm>
#include <cstring>
#include <string>

namespace raypick {

std::size_t detail::vector_count(std::size_t numbers, std::size_t size) {
    if (numbers % size != 0)
        throw Error{"a vertex takes " + std::to_string(size) + " numbers, but " + std::to_string(numbers) +
                    " were given"};
    return numbers / size;
}

Positions::Positions(std::initializer_list<Xyz> points) {
    append(points, std::identity{});
    // The list's floats were widened on their way in, so only the values tell what was written.
    if (std::ranges::equal(values, doubles, {}, [](const Vec3f& value) { return Vec3{value}; }))
        doubles = {};
}

Positions Positions::strided(std::span<const std::byte> bytes, std::size_t stride) {
    if (stride < sizeof(Vec3f))
        throw Error{"a stride of " + std::to_string(stride) + " bytes is too short for three floats"};
    Positions result;
    // The last vertex needs only its position, since a subspan cuts off as much as its offset.
    result.values.resize(bytes.size() < sizeof(Vec3f) ? 0 : (bytes.size() - sizeof(Vec3f)) / stride + 1);
    for (std::size_t i = 0; i < result.values.size(); ++i)
        std::memcpy(&result.values[i], bytes.data() + i * stride, sizeof(Vec3f));
    return result;
}

} // namespace raypick
