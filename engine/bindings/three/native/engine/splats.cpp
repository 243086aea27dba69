// Makes a `Geometry` of Gaussian splats. src/shapes/splats.ts describes the export.
#include "geometry.hpp"

#include "geometry/half_space.hpp"
#include "mesh/splat_data.hpp"

#include <cstring>
#include <string_view>

namespace raypick::three {

/// In the order of `Form` in src/shapes/splats.ts.
enum class Form { covariances, xyzw, wxyz };

namespace {

/// The arrays lie one after another.
Splats splats_from(const float* numbers, std::size_t count, Form form) {
    const auto after = [&](std::size_t widths) {
        return RawBuffer{numbers + widths * count, NumberType::float32, count};
    };
    const QuaternionOrder order = form == Form::wxyz ? QuaternionOrder::wxyz : QuaternionOrder::xyzw;
    return Splats{form == Form::covariances ? SplatArrays{after(0), after(3), {}, {}, after(4)}
                                            : SplatArrays{after(0), after(3), after(4), after(7), {}, order},
                  {.tree = Tree::skip}};
}

/// With no splats, it is not finite.
detail::CenteredBox box_filled_by(const detail::SplatData& data) {
    return detail::CenteredBox{Box{data.reach.min + data.origin, data.reach.max + data.origin}};
}

void write_text(std::string_view text, std::span<char> room) {
    room[text.copy(room.data(), room.size() - 1)] = '\0';
}

} // namespace

RAYPICK_EXPORT Geometry* splats_new(const float* numbers, std::size_t count, Form form, char* report,
                                    std::size_t report_bytes) try {
    Splats splats = splats_from(numbers, count, form);
    const detail::CenteredBox box = box_filled_by(splats.detail_data());
    std::memcpy(report, &box, sizeof box);
    return new Geometry{.rest = std::move(splats)};
} catch (const std::bad_alloc&) {
    write_text("the engine is out of memory", {report, report_bytes});
    return nullptr;
} catch (const std::exception& error) {
    write_text(error.what(), {report, report_bytes});
    return nullptr;
}

} // namespace raypick::three
