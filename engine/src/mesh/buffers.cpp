#include <raypick/error.hpp>
#include <raypick/mesh/buffers.hpp>

#include <cstring>
#include <string>

namespace raypick {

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
