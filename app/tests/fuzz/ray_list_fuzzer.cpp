/// Any text is refused with an `Error`, or is a list of finite rays.
#include <raypick/error.hpp>
#include <raypick/io/ray_list.hpp>

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <sstream>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::stringbuf source{std::string{reinterpret_cast<const char*>(data), size}};
    raypick::io::RayList rays{source, "rays"};
    try {
        while (const auto ray = rays.next())
            for (int axis = 0; axis < 3; ++axis)
                if (!std::isfinite(ray->origin[axis]) || !std::isfinite(ray->direction[axis]))
                    std::abort();
    } catch (const raypick::Error&) {
        return 0;
    }
    return 0;
}
