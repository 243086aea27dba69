// Gaussian splats from the caller's buffers.
#include "c/values.hpp"

namespace raypick::c {
namespace {

Splats splats_from(const raypick_splats_desc& desc) {
    const std::size_t count = checked_count(desc.count, "count");
    SplatArrays arrays{.centers = buffer_from(desc.centers, count, 3, "centers"),
                       .opacities = buffer_from(desc.opacities, count, 1, "opacities"),
                       .order = desc.w_first != 0 ? QuaternionOrder::wxyz : QuaternionOrder::xyzw};
    if (desc.covariances.data == nullptr) {
        arrays.scales = buffer_from(desc.scales, count, 3, "scales");
        arrays.rotations = buffer_from(desc.rotations, count, 4, "rotations");
    } else if (desc.scales.data == nullptr && desc.rotations.data == nullptr) {
        arrays.covariances = buffer_from(desc.covariances, count, 6, "covariances");
    } else {
        throw BadCall{"give either covariances, or scales and rotations, but not both"};
    }
    return Splats{arrays, build_options_from(desc)};
}

} // namespace
} // namespace raypick::c

using namespace raypick::c;

raypick_status raypick_splats_create(const raypick_splats_desc* desc, raypick_shape** shape) {
    return give_shape(shape, [&] { return splats_from(input(desc, "desc")); });
}
