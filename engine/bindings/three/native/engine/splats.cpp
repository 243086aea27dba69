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

Splats splats_from(const float* numbers, std::size_t count, Form form) {
    const float* opacities = numbers + 3 * count;
    const float* sizes = opacities + count;
    const float* rotations = sizes + 3 * count;
    const auto splat_at = [&](std::size_t i) {
        const Vec3 center{numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
        if (form == Form::covariances) {
            const float* c = sizes + 6 * i;
            return Splat::from_covariance(center, {c[0], c[1], c[2], c[3], c[4], c[5]}, opacities[i]);
        }
        const Vec3 scale{sizes[3 * i], sizes[3 * i + 1], sizes[3 * i + 2]};
        const float* q = rotations + 4 * i;
        using Xyzw = std::array<double, 4>;
        const Xyzw rotation =
            form == Form::xyzw ? Xyzw{q[0], q[1], q[2], q[3]} : Xyzw{q[1], q[2], q[3], q[0]};
        return Splat::from_scale_and_rotation(center, scale, rotation, opacities[i]);
    };
    return {count, splat_at, {.tree = Tree::skip}};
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
